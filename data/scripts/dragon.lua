-- Draws breath a turn before Last Hour. Guard against it, or hurt the dragon enough to choke it.
local TURNS_BETWEEN = 2
local PERCENT_TO_CHOKE = 20

return {
  choose = function(battle, self)
    if self.memory.to_choke > 0 then
      self.memory.to_choke = 0
      return "Last Hour"
    end
    self.memory.turns = self.memory.turns + 1
    if self.memory.turns > TURNS_BETWEEN then
      self.memory.turns = 0
      self.memory.to_choke = self.maxhp * PERCENT_TO_CHOKE // 100
      battle:say(("One breath until midnight. Deal me %d damage first, or cower."):format(
        self.memory.to_choke))
      return "pass"
    end
  end,

  ondamaged = function(battle, self, _, amount)
    if self.memory.to_choke > 0 then
      self.memory.to_choke = math.max(0, self.memory.to_choke - amount)
      if self.memory.to_choke == 0 then
        battle:say("My breath! The hour slips away...")
      end
    end
  end,
}
