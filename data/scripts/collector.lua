-- Keeps an account of who hurt it, names the worst debtor, and forecloses a turn later.
-- The debtor can guard, or a friend can cover them. foreclose.lua has the price of doing neither.
local TURNS_BETWEEN = 2

local function worst_debtor(battle, self)
  local worst
  for _, enemy in ipairs(battle:enemies(self)) do
    if not worst or enemy.memory.debt > worst.memory.debt then
      worst = enemy
    end
  end
  return worst
end

return {
  ondamaged = function(_, _, source, amount)
    if source then
      source.memory.debt = math.min(source.memory.debt + amount, 1000000000)
    end
  end,

  choose = function(battle, self)
    for _, fallen in ipairs(battle:fallen(battle:enemies(self)[1])) do
      fallen.memory.due = 0
    end
    for _, enemy in ipairs(battle:enemies(self)) do
      if enemy.memory.due == 1 then
        enemy.memory.due = 0
        enemy.memory.debt = 0
        return "Foreclose", enemy
      end
    end
    self.memory.turns = self.memory.turns + 1
    local debtor = worst_debtor(battle, self)
    if debtor and self.memory.turns >= TURNS_BETWEEN then
      self.memory.turns = 0
      debtor.memory.due = 1
      battle:say("Final notice. I collect from the marked one on my next turn.")
      battle:property(debtor, {property = "Final Notice"})
      return "pass"
    end
  end,
}
