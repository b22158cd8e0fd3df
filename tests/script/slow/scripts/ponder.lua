return {
  activate = function(battle, _, targets)
    local sum = 0
    for i = 1, 45000 do
      sum = (sum + i) % 7
    end
    battle:damage(targets[1], {element = "TRUE", dice = 50 + sum})
  end,
}
