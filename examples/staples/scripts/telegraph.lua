-- A telegraphed move: one turn of warning, and then the boulder.
---@type Hooks
return {
  choose = function(battle, self)
    if self.memory.lifted == 1 then
      self.memory.lifted = 0
      return "Boulder Toss"
    elseif battle.round % 3 == 2 then
      self.memory.lifted = 1
      battle:say("LIFTING.")
      return "pass"
    end
  end,
}
