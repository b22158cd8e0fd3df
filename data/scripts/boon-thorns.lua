return {
  ondamaged = function(battle, self, source, amount)
    for _, enemy in ipairs(battle:enemies(self)) do
      if enemy == source then
        battle:damage(enemy, {element = "TRUE", dice = math.min(amount * 3 // 2, 1000000)})
      end
    end
  end,
}
