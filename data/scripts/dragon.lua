-- Draws breath a turn before Last Hour. Guard against it, or hurt the dragon enough to choke it.
local TURNS_BETWEEN = 2
local PERCENT_TO_CHOKE = 20

return {
  choose = function(battle, self)
    if self.memory.hp_at_breath > 0 then
      self.memory.hp_at_breath = 0
      return "Last Hour"
    end
    self.memory.turns = self.memory.turns + 1
    if self.memory.turns > TURNS_BETWEEN then
      self.memory.turns = 0
      self.memory.hp_at_breath = self.hp
      battle:say("One breath until midnight. Take a fifth of my life first, or cower.")
      return "pass"
    end
  end,

  onhurt = function(battle, self)
    if (self.memory.hp_at_breath - self.hp) * 100 >= self.maxhp * PERCENT_TO_CHOKE then
      self.memory.hp_at_breath = 0
      battle:say("My breath! The hour slips away...")
    end
  end,

  oneliminated = function(_, self)
    self.memory.hp_at_breath = 0
  end,
}
