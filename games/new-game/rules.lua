-- This game's own rules. Trowel's docs/rules-in-lua.md says what a script can do.
-- Every player is sent this file, so keep no secrets in it.

-- This runs on pages too, so the ghost turns red with this line.
---@param edit trowel.Edit
function check_place(edit)
  if edit.bounds.high[2] > 20 then
    return refuse("blocked", "Nothing may be built this high")
  end
end

-- State is kept in traits, which are saved with the world.
---@param call trowel.Call
function verbs.polish(call)
  if game.add_trait({ id = call.id, name = "shine", value = 1 }).value == 3 then
    game.tell({ player = call.player, text = "That lamp is gleaming." })
  end
end

every(60, function()
  for _, player in ipairs(world.players().players) do
    if player.online then
      game.add_trait({ player = player.name, name = "wood", value = 5 })
    end
  end
end)
