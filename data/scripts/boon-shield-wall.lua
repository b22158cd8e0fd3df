return {
  retarget = function(battle, self, _, target)
    if target.hp * 2 >= target.maxhp then
      return nil
    end
    local healthiest = target
    for _, ally in ipairs(battle:allies(self)) do
      if ally.hp > healthiest.hp and not ally.down then
        healthiest = ally
      end
    end
    return healthiest
  end,
}
