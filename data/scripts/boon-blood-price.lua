return {
  onturn = function(battle, self)
    if self.sp * 2 < self.maxsp then
      battle:damage(self, {element = "TRUE", percent = 4})
      battle:heal(self, {attribute = "SP", percent = 30})
    end
  end,
}
