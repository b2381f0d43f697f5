#include "../lua/scripted.hpp"
#include "fuzzing.hpp"

#include <trowel/script/saving.hpp>

// The boundary between Lua and the operations. The input picks operations and builds their fields, as Lua values of
// every kind, from within each kind of rule. Whatever they are, a refusal changes nothing, and the world can be saved.
namespace {

constexpr const char* driver = R"(
local input = INPUT
local keys = { "id", "ids", "piece", "cell", "position", "player", "as", "for", "name", "value", "team", "offset", "verb", "args",
  "ops", "op", "dry", "radius", "access", "text", "count", "size", "origin", "direction", "blueprint", "guests", "gap", 1, 2, 3, 0, 1.5, true }
local texts = { "ann", "wall", "crate", "go", "red", "hoard", "gold", "private", "", "place", "demolish", "batch", "act", "#7", "\xff\0", ("x"):rep(5000) }
local numbers = { 0, 1, 2, 3, 4, -1, 0.5, 1e5, 1e308, 0 / 0, math.huge, math.maxinteger, math.mininteger, 2 ^ 53 }
local operations = {}
for _, library in ipairs({ world, game, game.try }) do
  for name, operation in pairs(library) do
    operations[#operations + 1] = name ~= "try" and operation or defer
  end
end

local function drive(at)
  local function pick(list)
    at = at + 1
    return list[(input[at] or 0) % #list + 1]
  end
  local function value(depth)
    local kind = pick({ "number", "text", "vector", "table", "table", "other" })
    if kind == "vector" then
      return { pick(numbers), pick(numbers), pick(numbers) }
    elseif kind == "table" and depth < 20 or depth == 0 then
      local made = {}
      for _ = 1, pick({ 0, 1, 2, 3, 4 }) do
        made[pick(keys)] = pick({ 0, 0, 0, 0, 0, 0, 0, 1 }) == 1 and made or value(depth + 1)
      end
      return made
    end
    return kind == "other" and pick({ true, false, print, keys, world }) or pick(kind == "text" and texts or numbers)
  end
  while at < #input do
    pcall(pick(operations), value(0))
  end
end

local function rule(number)
  return function()
    if input[1] and input[1] % 6 == number then drive(1) end
  end
end
check_access, check_place, on_place, on_remove, verbs.go = rule(0), rule(1), rule(2), rule(3), rule(4)
every(1, rule(5))
)";

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    std::string list = "{";
    for (const std::uint8_t byte : std::span(data, std::min<std::size_t>(size, 200))) {
        list += std::to_string(byte) + ",";
    }
    std::string source = driver;
    test::ScriptedRoom game(source.replace(source.find("INPUT"), 5, list + "}"));
    test::require(game.log.empty());
    for (const char* line :
         {R"({"op":"place","as":"ann","piece":"crate","cell":[0,0,0]})",
          R"({"op":"place","as":"ann","piece":"wall","cell":[0,0,0]})", R"({"op":"act","as":"ann","verb":"go"})",
          R"({"op":"demolish","as":"ann","id":1})", R"({"op":"undo","as":"ann"})"}) {
        const Writes before = game.room.world().contents();
        test::require(game.interpreter.run(line).ok() || game.room.world().contents() == before);
    }
    game.room.step(ticks_per_second);
    World copy;
    commit(copy, game.room.world().contents());
    test::require(!save_script(game.room.world(), game.room.rules().game).empty());
    return 0;
}
