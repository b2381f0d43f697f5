function check_place(edit)
  if edit.bounds.high[1] > 12 then
    return refuse("blocked", "That is the neighbour's field")
  end
end

function on_place(edit)
  if edit.action == "place" then
    game.add_trait({ name = "placed", value = 1 })
  end
end

function verbs.pick(call)
  game.add_trait({ player = call.player, name = "apples", value = 2 })
  if game.add_trait({ id = call.id, name = "fruit", value = -1 }).value == 0 then
    game.demolish({ id = call.id })
    game.tell({ player = call.player, text = "<b>That was the last</b>" })
  end
end

function verbs.fill(call)
  game.add_trait({ id = call.id, name = "stock", value = 1 })
  if game.add_trait({ player = call.player, name = "apples", value = -1 }).value < 0 then
    return refuse("no-resource", "Apples")
  end
end

function verbs.count(call)
  local apples = world.get_trait({ player = call.player, name = "apples" }).value
  game.tell({ player = call.player, text = "You have " .. apples })
end

every(3600, function()
  game.add_trait({ name = "hours", value = 1 })
end)
