return {
  onstart = function(battle, self)
    battle:say("Behold!")
    battle:transform(battle:summon("Wasp"), "Gnat")
    battle:loot("Potion")
    self.memory.shown = 1
  end,

  onturn = function()
    error("a trick that fails")
  end,
}
