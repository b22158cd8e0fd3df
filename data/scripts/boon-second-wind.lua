-- The whole party shares one return, so each hero remembers that it was spent.
return {
  oneliminated = function(battle, self)
    if self.memory.winded == 0 then
      battle:revive(self, {percent = 50})
      for _, ally in ipairs(battle:allies(self)) do
        ally.memory.winded = 1
      end
    end
  end,
}
