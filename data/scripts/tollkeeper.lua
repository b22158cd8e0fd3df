-- Warns a turn before Portcullis. Guard against it, or knock him down to stop it.
local TURNS_BETWEEN = 2

return {
  choose = function(battle, self)
    if self.memory.raised == 1 then
      self.memory.raised = 0
      return "Portcullis"
    end
    self.memory.turns = self.memory.turns + 1
    if self.memory.turns > TURNS_BETWEEN then
      self.memory.turns = 0
      self.memory.raised = 1
      battle:say("Gate's closing! Stand under it, or knock me off the winch.")
      return "pass"
    end
  end,

  onhurt = function(battle, self)
    if self.memory.raised == 1 and self.down then
      self.memory.raised = 0
      battle:say("The winch! Now I must start again.")
    end
  end,

  oneliminated = function(_, self)
    self.memory.raised = 0
  end,
}
