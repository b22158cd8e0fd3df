-- Two phases: at half its HP the Lich becomes another creature, with that one's spells.
---@type Hooks
return {
  onhurt = function(battle, self)
    if self.hp * 2 <= self.maxhp then
      battle:say("You have only freed me.")
      battle:transform(self, "Risen Lich")
    end
  end,
}
