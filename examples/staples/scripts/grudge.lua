-- Damage from missing HP. An unhurt caster cannot choose it.
---@type Hooks
return {
  usable = function(_, caster)
    return caster.hp < caster.maxhp
  end,

  activate = function(battle, caster, targets)
    battle:damage(targets[1], {element = "TRUE", dice = caster.maxhp - caster.hp})
  end,
}
