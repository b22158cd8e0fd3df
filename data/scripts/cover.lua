-- The property Covering: its holder takes what is aimed at an ally who is Covered.
return {
  retarget = function(_, self, _, target)
    if target:has("Covered") and not self.down then
      return self
    end
  end,
}
