-- Puts on the next face for each quarter of its HP that it loses. Each has its own weakness.
local FACES = {
  {"The Weeping Face", "I wept when they brought the lightning."},
  {"The Laughing Face", "I laughed until the cold came."},
  {"The Thousandth Face", "This one is my own. It was cut from me once."},
}

return {
  onhurt = function(battle, self)
    local quarters_lost = (self.maxhp - self.hp) * 4 // self.maxhp
    if quarters_lost > self.memory.face then
      self.memory.face = quarters_lost
      local name, line = table.unpack(FACES[quarters_lost])
      battle:transform(self, name)
      battle:say(line)
    end
  end,
}
