#include "server/transfers.hpp"

#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"
#include "formats/json/fields.hpp"
#include "server/threads.hpp"

#include <trowel/rules/builds.hpp>

namespace trowel::app {
namespace {

constexpr std::size_t most_at_once = 4;
constexpr std::size_t longest_order = std::size_t{2} << 20U;
constexpr std::string_view bytes_type = "application/octet-stream";
/// The page draws a .glb itself, from the objects.
constexpr std::string_view parcel_format = ".parcel";

struct Order {
    std::string format;
    std::optional<Build> selection;
};

template <class Value>
Value granted(Result<Value> result) {
    if (!result) {
        throw TurnedAway{400, "bad-request", result.refusal().detail};
    }
    return std::move(*result);
}

Order order_in(const std::string& body, const World& world) {
    try {
        json::Fields fields(body);
        const std::string format = "." + fields.required<std::string>("format");
        const auto ids = fields.optional<std::vector<ObjectId>>("ids");
        fields.finish();
        if (const auto refusal = format == parcel_format ? std::nullopt : check_format(format)) {
            throw json::BadValue(refusal->detail);
        }
        return {format, ids ? std::optional(granted(copy_of(world, *ids))) : std::nullopt};
    } catch (const std::runtime_error& fault) {
        throw TurnedAway{400, "bad-request", fault.what()};
    }
}

std::string bytes_of(const wire::Parcel& parcel) {
    const Bytes bytes = wire::encode_parcel(parcel);
    return {bytes.begin(), bytes.end()};
}

/// The whole world comes from its file, so the room goes on meanwhile.
Export fill(Order order, const std::filesystem::path& world_file, const Game& game) {
    if (order.format != parcel_format) {
        return granted(order.selection ? export_of(*order.selection, game, order.format)
                                       : export_of(read_world_in(game, world_file), std::nullopt, game, order.format));
    }
    if (order.selection) {
        return {bytes_of({std::move(*order.selection)})};
    }
    const World world = read_world_in(game, world_file);
    if (world.part_count() + world.piece_count() > max_objects_per_command) {
        throw TurnedAway{400, "too-large", "A .glb holds at most 100,000 objects. Select some, and export those."};
    }
    return {bytes_of({standing_objects(world)}), left_out_of_build(world)};
}

}  // namespace

asio::awaitable<HttpResponse> Transfers::import_file(const HttpRequest& request, PlayerId player) {
    std::shared_ptr<void> turn = take_turn(player);
    constexpr std::string_view label = "from=";
    RobloxOptions options;
    options.from =
        request.query.starts_with(label) ? percent_decoded(request.query.substr(label.size())) : options.from;
    const std::string file = co_await request.read_body(max_file_bytes);
    const Game& game = room_.rules().game;
    const auto read = [&] {
        try {
            return bytes_of(parcel_of(file, options, game));
        } catch (const std::runtime_error& cause) {
            throw TurnedAway{422, "bad-file", cause.what()};
        }
    };
    std::string parcel = co_await on_thread(thread_, read);
    co_return HttpResponse{.type = bytes_type, .content = std::move(parcel), .kept = std::move(turn)};
}

asio::awaitable<HttpResponse> Transfers::export_file(const HttpRequest& request, PlayerId player) {
    std::shared_ptr<void> turn = take_turn(player);
    const std::string body = co_await request.read_body(longest_order);
    Order order = order_in(body, room_.world());
    if (!order.selection && order.format == script_extension &&
        room_.world().players().at(player).role != Role::owner) {
        throw TurnedAway{403, "not-owner", "That has everybody's storage and traits, so only an owner may export it."};
    }
    const Game& game = room_.rules().game;
    const auto write = [&] { return fill(std::move(order), world_file_, game); };
    Export file = co_await on_thread(thread_, write);
    co_return HttpResponse{.type = bytes_type,
                           .content = std::move(file.content),
                           .headers = {{"Trowel-Warnings", json::Value(file.warnings).dump(-1, ' ', true)}},
                           .kept = std::move(turn)};
}

std::shared_ptr<void> Transfers::take_turn(PlayerId player) {
    if (room_.world().players().at(player).role == Role::visitor) {
        throw TurnedAway{403, "not-member", "Visitors may not import or export files."};
    }
    if (busy_.size() >= most_at_once || !busy_.insert(player).second) {
        throw TurnedAway{503, "busy", "The room is busy with another file. Try again in a moment."};
    }
    return {nullptr, [this, player](void* /*nothing*/) { busy_.erase(player); }};
}

}  // namespace trowel::app
