return {
  activate = function(battle)
    for _ = 1, 4 do
      battle:summon("Hound")
    end
  end,
}
