-- Stealing: the victim's own memory says that its pockets are empty.
---@type Hooks
return {
  activate = function(battle, _, targets)
    local victim = targets[1]
    if victim.memory.robbed == 0 and battle:chance(75) then
      victim.memory.robbed = 1
      battle:loot("Stolen Pie")
    end
  end,
}
