-- Hatches a brood for each third of her HP that she loses, and feeds on those left alive.
local PERCENT_FOR_EACH = 3

return {
  onhurt = function(battle, self)
    local thirds_lost = (self.maxhp - self.hp) * 3 // self.maxhp
    while thirds_lost > self.memory.broods do
      self.memory.broods = self.memory.broods + 1
      battle:say("Hatch, my darlings. While you live, I mend.")
      for _ = 1, (#battle:enemies(self) + 1) // 2 do
        battle:summon("Spiderling")
      end
    end
  end,

  onturn = function(battle, self)
    local brood = 0
    for _, ally in ipairs(battle:allies(self)) do
      if ally.creature == "Spiderling" then
        brood = brood + 1
      end
    end
    if brood > 0 then
      battle:heal(self, {percent = brood * PERCENT_FOR_EACH})
    end
  end,
}
