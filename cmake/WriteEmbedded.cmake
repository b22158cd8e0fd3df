# The script behind oncemore_embed.
set(table "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH path ${FOLDER} ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND table "    {\"${path}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"common/text/embedded.h\"\n\n"
                     "const embedded_file ${SYMBOL}[] = {\n${table}    {NULL, NULL, 0},\n};\n")
