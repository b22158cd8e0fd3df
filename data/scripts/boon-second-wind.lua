-- The whole party shares one return, so each hero, fighting or fallen, remembers that it was spent.
local function mark(heroes)
  for _, hero in ipairs(heroes) do
    hero.memory.winded = 1
  end
end

return {
  oneliminated = function(battle, self)
    if self.memory.winded == 0 and battle:revive(self, {percent = 50}) then
      mark(battle:allies(self))
      mark(battle:fallen(self))
    end
  end,
}
