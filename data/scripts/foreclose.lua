return {
  activate = function(battle, caster, targets)
    if targets[1].hp == 0 then
      battle:say("Not enough. The rest of you will make up the difference.")
      for _, guarantor in ipairs(battle:enemies(caster)) do
        battle:damage(guarantor, {element = "TRUE", dice = 430, accuracy = 100})
      end
    end
  end,
}
