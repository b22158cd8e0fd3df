-- At half HP the robe falls, and what is left has another weakness.
return {
  onhurt = function(battle, self)
    if self.hp * 2 <= self.maxhp then
      battle:say("Take the robe. The wind has no hold on a mask, and I fear only the frost.")
      battle:transform(self, "Preaching Mask")
    end
  end,
}
