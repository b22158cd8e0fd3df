return {
  onturn = function(battle, self)
    if self.hp * 2 < self.maxhp then
      battle:cast("Tarukaja", self)
    end
  end,
}
