return {
  ondamaged = function(battle, self)
    battle:say("Rise, my little ones!")
    for _ = 1, 4 do
      battle:summon("Imp")
    end
    battle:transform(self, "Lich")
  end,
}
