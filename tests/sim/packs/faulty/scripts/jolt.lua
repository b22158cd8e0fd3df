return {
  activate = function(battle, _, targets)
    battle:damage(targets[1], {element = battle.round == 2 and "FIER" or "FIRE", dice = 15})
  end,
}
