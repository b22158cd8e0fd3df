return {
  onturn = function(battle, self)
    for _, enemy in ipairs(battle:enemies(self)) do
      if not enemy:has("Soaked") then
        if battle:chance(40) then
          battle:property(enemy, {property = "Soaked"})
        end
        return
      end
    end
  end,
}
