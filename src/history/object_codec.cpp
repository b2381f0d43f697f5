#include "history/object_codec.hpp"

#include "world/group_paths.hpp"
#include "world/quantization.hpp"
#include "world/soundness.hpp"

#include <bit>

namespace trowel {
namespace {

constexpr std::int64_t grains_in_unit = 1'000'000'000;
constexpr std::int64_t grains_in_size_step = 1000;

/// A number is written with a tag in its low three bits. The first tags are places in this list.
constexpr std::array<std::int64_t, 5> round_steps{grains_in_unit, 50'000'000, 1'000'000, 1000, 1};
constexpr unsigned last_coarse_step = 2;
constexpr unsigned seen_tag = 5;
/// Roblox files and most engines keep floats, and the step between two of those takes far fewer bits than its grains.
constexpr unsigned float_tag = 6;

void write_tagged(wire::Writer& writer, unsigned tag, std::int64_t number) {
    const auto folded = static_cast<std::uint64_t>(number >= 0 ? 2 * number : -2 * number - 1);
    writer.varint(8 * folded + tag);
}

std::pair<unsigned, std::int64_t> read_tagged(wire::Reader& reader) {
    const auto bits = reader.varint<std::uint64_t>();
    const auto half = static_cast<std::int64_t>(bits / 16);
    return {static_cast<unsigned>(bits % 8), (bits & 8U) == 0 ? half : -half - 1};
}

unsigned coarsest_step_of(std::int64_t grains) {
    unsigned tag = 0;
    while (grains % round_steps[tag] != 0) {
        ++tag;
    }
    return tag;
}

/// Damaged bytes may give any numbers, so these wrap.
std::int64_t wrapping_sum(std::int64_t first, std::int64_t second, std::int64_t factor = 1) {
    const auto bits = [](std::int64_t number) { return static_cast<std::uint64_t>(number); };
    return static_cast<std::int64_t>(bits(first) + bits(second) * bits(factor));
}

std::int64_t grains_of(double length) {
    return std::llrint(length * grains_per_unit);
}

std::int64_t float_bits_of(std::int64_t grains) {
    return std::bit_cast<std::int32_t>(static_cast<float>(static_cast<double>(grains) / grains_per_unit));
}

std::int64_t grains_of_float(std::int64_t bits) {
    const double length = std::bit_cast<float>(static_cast<std::int32_t>(bits));
    return std::abs(length) < 1e9 ? grains_of(length) : 0;
}

std::array<std::int64_t, 3> grains_of(const Vec3& position) {
    return {grains_of(position.x), grains_of(position.y), grains_of(position.z)};
}

Vec3 position_of(const std::array<std::int64_t, 3>& grains) {
    return Vec3(grains[0], grains[1], grains[2]) / grains_per_unit;
}

/// Attachments, and a spot that the other fields cannot hold.
using RareFields = std::tuple<Attachments, std::optional<std::tuple<Vec3, Rotation::Components>>>;

std::string encode_rare(const Attachments& attachments, const std::optional<Spot>& spot) {
    if (attachments.empty() && !spot) {
        return {};
    }
    const wire::Bytes bytes = wire::encode_message(RareFields{
        attachments, spot ? std::optional(std::tuple(spot->position, spot->rotation.components())) : std::nullopt});
    return {bytes.begin(), bytes.end()};
}

Rotation rotation_of(const Rotation::Components& components, wire::Reader& reader) {
    const std::optional<Rotation> rotation = Rotation::from_components(components);
    reader.require(rotation.has_value());
    return rotation.value_or(Rotation());
}

void decode_rare(const std::string& text, Attachments& attachments, std::optional<Spot>& spot, wire::Reader& reader) {
    if (text.empty()) {
        return;
    }
    const std::optional<RareFields> fields = wire::decode_message<RareFields>(wire::Bytes(text.begin(), text.end()));
    reader.require(fields.has_value());
    const auto [given_attachments, given_spot] = fields.value_or(RareFields());
    attachments = given_attachments;
    if (given_spot) {
        spot = Spot{std::get<0>(*given_spot), rotation_of(std::get<1>(*given_spot), reader)};
    }
}

ObjectFields fields_of_object(const Part& part, PlayerId player) {
    const auto size = [&](int axis) {
        return Grains{count_grains<std::int64_t>(part.solid.size[axis], size_grains) * grains_in_size_step};
    };
    const std::array look{
        static_cast<std::uint64_t>(part.solid.shape), static_cast<std::uint64_t>(part.material),
        count_grains<std::uint64_t>(part.transparency, share_grains),
        count_grains<std::uint64_t>(part.reflectance, share_grains),
        std::uint64_t{(part.anchored ? 1U : 0U) | (part.is_protected ? 2U : 0U) | (part.collides ? 4U : 0U)}};
    return {.position = grains_of(part.solid.position),
            .rotation = part.solid.rotation.components(),
            .size = {size(0), size(1), size(2)},
            .color = part.color.rgb(),
            .look = {look, {}},
            .name = part.name,
            .owner = {relative_player(part.placed_by, player), static_cast<std::uint64_t>(part.group)},
            .rest = encode_rare(part.attachments, part.put_at),
            .groups = detailed_path_of(part)};
}

ObjectFields fields_of_object(const Piece& piece, PlayerId player) {
    const std::optional<Spot>& spot = piece.placement.spot;
    const std::array position = grains_of(spot ? spot->position : Vec3(piece.placement.cell));
    const bool is_exact = !spot || position_of(position) == spot->position;
    const auto size = [&](int axis) { return Grains{piece.form.size[axis] * grains_in_unit}; };
    const std::array look{static_cast<std::uint64_t>(piece.form.slot), static_cast<std::uint64_t>(piece.swing + 1),
                          piece.storage ? relative_player(*piece.storage, player) + 1 : 0,
                          static_cast<std::uint64_t>(piece.storage_team), std::uint64_t{spot ? 1U : 0U}};
    return {.position = position,
            .rotation = spot ? spot->rotation.components() : Rotation::Components{piece.placement.turns},
            .size = {size(0), size(1), size(2)},
            .look = {look, piece.name},
            .name = piece.variant,
            .owner = {relative_player(piece.placed_by, player), static_cast<std::uint64_t>(piece.group)},
            .lift = std::bit_cast<std::uint64_t>(piece.lift),
            .rest = encode_rare(piece.attachments, is_exact ? std::nullopt : spot),
            .groups = detailed_path_of(piece)};
}

Part part_from_fields(const ObjectFields& fields, PlayerId player, wire::Reader& reader) {
    const auto [shape, material, transparency, reflectance, switches] = std::get<0>(fields.look);
    const auto size = [&](std::size_t axis) { return fields.size[axis].count / grains_in_size_step; };
    Part part{.solid = {static_cast<Shape>(shape), position_of(fields.position),
                        Vec3(size(0), size(1), size(2)) / size_grains, rotation_of(fields.rotation, reader)},
              .material = static_cast<Material>(material),
              .color = Color::from_rgb(fields.color),
              .transparency = static_cast<double>(transparency) / share_grains,
              .reflectance = static_cast<double>(reflectance) / share_grains,
              .anchored = (switches & 1U) != 0,
              .is_protected = (switches & 2U) != 0,
              .collides = (switches & 4U) != 0,
              .name = fields.name,
              .placed_by = absolute_player(fields.owner[0], player),
              .group = static_cast<GroupId>(fields.owner[1]),
              .group_path = fields.groups};
    decode_rare(fields.rest, part.attachments, part.put_at, reader);
    reader.require(!find_flaw(ObjectId{1}, part));
    return part;
}

Piece piece_from_fields(const ObjectFields& fields, PlayerId player, wire::Reader& reader) {
    const auto [slot, swing, storage, storage_team, has_spot] = std::get<0>(fields.look);
    const auto whole = [](std::int64_t grains) { return static_cast<int>(grains / grains_in_unit); };
    const auto& [x, y, z] = fields.position;
    Piece piece{.name = std::get<1>(fields.look),
                .form = {static_cast<SlotKind>(slot),
                         {whole(fields.size[0].count), whole(fields.size[1].count), whole(fields.size[2].count)}},
                .placement = has_spot != 0 ? Placement{.spot = Spot{position_of(fields.position),
                                                                    rotation_of(fields.rotation, reader)}}
                                           : Placement{{whole(x), whole(y), whole(z)}, fields.rotation[0]},
                .variant = fields.name,
                .lift = std::bit_cast<double>(fields.lift),
                .placed_by = absolute_player(fields.owner[0], player),
                .storage = storage > 0 ? std::optional(absolute_player(storage - 1, player)) : std::nullopt,
                .group = static_cast<GroupId>(fields.owner[1]),
                .swing = static_cast<int>(swing % 4) - 1,
                .storage_team = static_cast<TeamId>(storage_team),
                .group_path = fields.groups};
    decode_rare(fields.rest, piece.attachments, piece.placement.spot, reader);
    reader.require(piece.is_sound());
    return piece;
}

}  // namespace

void wire::Codec<Grains>::write(Writer& writer, Grains grains) {
    const unsigned tag = coarsest_step_of(grains.count);
    write_tagged(writer, tag, grains.count / round_steps[tag]);
}

void wire::Codec<Grains>::read(Reader& reader, Grains& grains) {
    const auto [tag, number] = read_tagged(reader);
    reader.require(tag < round_steps.size());
    grains.count = reader.ok() ? wrapping_sum(0, number, round_steps[tag]) : 0;
}

void ObjectCodec::Coordinates::write(wire::Writer& writer, std::int64_t value, std::int64_t predicted) {
    if (coarsest_step_of(value - predicted) > last_coarse_step) {
        if (const auto [seen, is_new] = places_.try_emplace(value, places_.size()); !is_new) {
            write_tagged(writer, seen_tag, static_cast<std::int64_t>(places_.size() - 1 - seen->second));
            return;
        }
        if (const std::int64_t bits = float_bits_of(value); grains_of_float(bits) == value) {
            write_tagged(writer, float_tag, bits - float_bits_of(predicted));
            return;
        }
    }
    wire::write(writer, Grains{value - predicted});
}

std::int64_t ObjectCodec::Coordinates::read(wire::Reader& reader, std::int64_t predicted) {
    const auto [tag, number] = read_tagged(reader);
    if (tag == seen_tag) {
        reader.require(number >= 0 && number < std::ssize(values_));
        return reader.ok() ? values_[values_.size() - 1 - static_cast<std::size_t>(number)] : 0;
    }
    reader.require(tag <= float_tag);
    const std::int64_t value = tag < seen_tag ? wrapping_sum(predicted, number, round_steps[tag])
                                              : grains_of_float(float_bits_of(predicted) + number);
    if (tag > last_coarse_step) {
        values_.push_back(value);
    }
    return value;
}

/// The three axes have the lowest bits of an object's mask. What differs most often comes next, so that the mask is
/// mostly one byte.
template <class Visit, class... Fields>
void ObjectCodec::for_each_column(Visit visit, Fields&... fields) {
    visit(1U << 3U, rotations_, fields.rotation...);
    visit(1U << 4U, sizes_, fields.size...);
    visit(1U << 5U, colors_, fields.color...);
    visit(1U << 6U, looks_, fields.look...);
    visit(1U << 7U, names_, fields.name...);
    visit(1U << 8U, owners_, fields.owner...);
    visit(1U << 9U, lifts_, fields.lift...);
    visit(1U << 10U, rests_, fields.rest...);
    visit(1U << 11U, groups_, fields.groups...);
}

void ObjectCodec::start_record(PlayerId player) {
    player_ = player;
    last_move_ = {};
}

std::array<std::int64_t, 3> ObjectCodec::predicted_position(bool is_after) const {
    std::array<std::int64_t, 3> predicted = last_.position;
    for (std::size_t axis = 0; is_after && axis < 3; ++axis) {
        predicted[axis] = wrapping_sum(predicted[axis], last_move_[axis]);
    }
    return predicted;
}

void ObjectCodec::note(ObjectFields fields, bool is_after) {
    for (std::size_t axis = 0; is_after && axis < 3; ++axis) {
        last_move_[axis] = wrapping_sum(fields.position[axis], last_.position[axis], -1);
    }
    if (!is_after) {
        last_ = std::move(fields);
    }
}

void ObjectCodec::write(wire::Writer& writer, ObjectRef object, bool is_after) {
    ObjectFields fields =
        object.part != nullptr ? fields_of_object(*object.part, player_) : fields_of_object(*object.piece, player_);
    const std::array predicted = predicted_position(is_after);
    unsigned mask = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
        mask |= fields.position[axis] != predicted[axis] ? 1U << axis : 0;
    }
    for_each_column([&](unsigned bit, auto&, const auto& now, const auto& last) { mask |= now != last ? bit : 0; },
                    fields, last_);
    writer.varint(mask);
    for (unsigned axis = 0; axis < 3; ++axis) {
        if ((mask & (1U << axis)) != 0) {
            coordinates_[axis].write(writer, fields.position[axis], predicted[axis]);
        }
    }
    const auto write_if_differing = [&](unsigned bit, auto& column, const auto& value) {
        if ((mask & bit) != 0) {
            column.write(writer, value);
        }
    };
    for_each_column(write_if_differing, fields);
    note(std::move(fields), is_after);
}

Object ObjectCodec::read(wire::Reader& reader, bool is_piece, bool is_after) {
    const auto mask = reader.varint<unsigned>((1U << 12U) - 1);
    ObjectFields fields = last_;
    fields.position = predicted_position(is_after);
    for (unsigned axis = 0; axis < 3; ++axis) {
        if ((mask & (1U << axis)) != 0) {
            fields.position[axis] = coordinates_[axis].read(reader, fields.position[axis]);
        }
    }
    const auto read_if_differing = [&](unsigned bit, auto& column, auto& value) {
        if ((mask & bit) != 0) {
            value = column.read(reader);
        }
    };
    for_each_column(read_if_differing, fields);
    Object object = is_piece ? Object(piece_from_fields(fields, player_, reader))
                             : Object(part_from_fields(fields, player_, reader));
    note(std::move(fields), is_after);
    return object;
}

}  // namespace trowel
