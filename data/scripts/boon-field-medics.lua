return {
  onturn = function(battle, self)
    local worst = self
    for _, ally in ipairs(battle:allies(self)) do
      if ally.hp * worst.maxhp < worst.hp * ally.maxhp then
        worst = ally
      end
    end
    if worst.hp < worst.maxhp then
      battle:heal(worst, {percent = 6})
    end
  end,
}
