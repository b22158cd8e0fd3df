return {
  onstart = function(battle, self)
    battle:cast("Tarukaja", self)
  end,
}
