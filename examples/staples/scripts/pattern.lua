-- A pattern: the same moves in the same order, for players to learn.
local MOVES = {"attack", "Grave Chill", "pass"}

---@type Hooks
return {
  choose = function(_, self)
    self.memory.step = self.memory.step % #MOVES + 1
    return MOVES[self.memory.step]
  end,
}
