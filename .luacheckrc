-- What a pack's script can reach; see docs/scripting.md.
max_line_length = 100
include_files = {"data/scripts/*.lua", "examples/**/*.lua", "tests/bench/layers/**/*.lua"}
std = {
  read_globals = {
    "assert", "error", "ipairs", "next", "pairs", "pcall", "print", "rawequal", "rawget", "rawlen",
    "rawset", "require", "select", "tonumber", "tostring", "type",
    math = {fields = {
      "abs", "acos", "asin", "atan", "ceil", "cos", "deg", "exp", "floor", "fmod", "huge", "log",
      "max", "maxinteger", "min", "mininteger", "modf", "pi", "rad", "sin", "sqrt", "tan",
      "tointeger", "type", "ult",
    }},
    string = {fields = {
      "byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper",
    }},
    table = {fields = {"concat", "insert", "move", "pack", "remove", "sort", "unpack"}},
  },
}
