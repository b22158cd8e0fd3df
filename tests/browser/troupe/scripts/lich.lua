return {
  ondamaged = function(battle, self)
    if self.creature == "Lich" then
      battle:say("Rise, <b>all</b> of you!")
      battle:summon("Mouse")
      battle:transform(self, "Risen Lich")
    end
  end,
}
