return {
  activate = function(battle, _, targets)
    battle:damage(targets[1], {element = "LIGHTNING", dice = "2d6+10", hitChance = 95})
  end,
}
