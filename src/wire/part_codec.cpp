#include "wire/part_codec.hpp"

#include "wire/codec.hpp"
#include "world/group_paths.hpp"
#include "world/quantization.hpp"

namespace trowel::wire {
namespace {

/// The fields that differ most often come first, so that the mask of those that do is mostly one byte.
enum FieldBit : std::uint8_t {
    position = 0,
    size = 3,
    color = 6,
    rotation = 7,
    shape = 11,
    material = 12,
    transparency = 13,
    reflectance = 14,
    switches = 15,
    placed_by = 16,
    group = 17,
    name = 18,    ///< Sent as text, after the numbers.
    put_at = 19,  ///< Sent whole, after that, by each part that has one.
    attachments = 20,
    group_path = 21,  ///< Sent last.
};

template <class Fields>
Fields fields_of(const Part& part) {
    Fields fields{};
    for (unsigned axis = 0; axis < 3; ++axis) {
        const int index = static_cast<int>(axis);
        fields[position + axis] = static_cast<std::uint64_t>(std::llrint(part.solid.position[index] * grains_per_unit));
        fields[size + axis] = count_grains<std::uint32_t>(part.solid.size[index], size_grains);
    }
    for (unsigned component = 0; component < 4; ++component) {
        fields[rotation + component] = static_cast<std::uint64_t>(part.solid.rotation.components()[component]);
    }
    fields[color] = part.color.rgb();
    fields[shape] = static_cast<std::uint64_t>(part.solid.shape);
    fields[material] = static_cast<std::uint64_t>(part.material);
    fields[transparency] = count_grains<std::uint16_t>(part.transparency, share_grains);
    fields[reflectance] = count_grains<std::uint16_t>(part.reflectance, share_grains);
    fields[switches] = (part.anchored ? 1U : 0U) | (part.is_protected ? 2U : 0U) | (part.collides ? 4U : 0U);
    fields[placed_by] = static_cast<std::uint64_t>(part.placed_by);
    fields[group] = static_cast<std::uint64_t>(part.group);
    return fields;
}

template <class Fields>
std::optional<Part> part_of(const Fields& fields, const std::string& part_name) {
    const auto number = [&](unsigned field) { return static_cast<double>(static_cast<std::int64_t>(fields[field])); };
    const auto vector = [&](unsigned field) { return Vec3{number(field), number(field + 1), number(field + 2)}; };
    const auto component = [&](unsigned index) { return static_cast<std::int32_t>(fields[rotation + index]); };
    const auto turned = Rotation::from_components({component(0), component(1), component(2), component(3)});
    if (!turned) {
        return std::nullopt;
    }
    return Part{.solid = {static_cast<Shape>(fields[shape]), vector(position) / grains_per_unit,
                          vector(size) / size_grains, *turned},
                .material = static_cast<Material>(fields[material]),
                .color = Color::from_rgb(static_cast<std::uint32_t>(fields[color])),
                .transparency = number(transparency) / share_grains,
                .reflectance = number(reflectance) / share_grains,
                .anchored = (fields[switches] & 1U) != 0,
                .is_protected = (fields[switches] & 2U) != 0,
                .collides = (fields[switches] & 4U) != 0,
                .name = part_name,
                .placed_by = static_cast<PlayerId>(fields[placed_by]),
                .group = static_cast<GroupId>(fields[group])};
}

void write_spot(Writer& writer, const Spot& spot) {
    PartCodec().write(writer, {.solid = Solid().at(spot)});
}

bool has(std::uint32_t mask, std::size_t field) {
    return ((mask >> field) & 1U) != 0;
}

}  // namespace

void PartCodec::write(Writer& writer, const Part& part) {
    static_assert(std::tuple_size_v<Fields> == name);
    const auto fields = fields_of<Fields>(part);
    std::uint32_t differing = part.name != last_name_ ? 1U << name : 0;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        differing |= fields[field] != last_[field] ? 1U << field : 0;
    }
    differing |= part.put_at ? 1U << put_at : 0;
    differing |= part.attachments != last_attachments_ ? 1U << attachments : 0;
    differing |= detailed_path_of(part) != last_group_path_ ? 1U << group_path : 0;
    writer.varint(differing);
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (has(differing, field)) {
            writer.zigzag_delta(last_[field], fields[field]);
        }
    }
    if (has(differing, name)) {
        writer.text(part.name);
        last_name_ = part.name;
    }
    if (part.put_at) {
        write_spot(writer, *part.put_at);
    }
    if (has(differing, attachments)) {
        wire::write(writer, part.attachments);
        last_attachments_ = part.attachments;
    }
    if (has(differing, group_path)) {
        last_group_path_ = detailed_path_of(part);
        group_paths_.write(writer, last_group_path_);
    }
    last_ = fields;
}

Part PartCodec::read(Reader& reader) {
    const auto differing = reader.varint<std::uint32_t>();
    Part part = read_fields(reader, differing);
    if (has(differing, put_at)) {
        part.put_at = PartCodec().read_fields(reader, reader.varint<std::uint32_t>()).solid.spot();
    }
    if (has(differing, attachments)) {
        wire::read(reader, last_attachments_);
        reader.require(last_attachments_.is_sound());
    }
    if (has(differing, group_path)) {
        last_group_path_ = group_paths_.read(reader);
    }
    part.attachments = last_attachments_;
    part.group_path = last_group_path_;
    return part;
}

Part PartCodec::read_fields(Reader& reader, std::uint32_t differing) {
    for (std::size_t field = 0; field < last_.size(); ++field) {
        if (has(differing, field)) {
            last_[field] = reader.zigzag_delta(last_[field]);
        }
    }
    if (has(differing, name)) {
        last_name_ = reader.text(max_name_bytes);
    }
    std::optional<Part> part = part_of(last_, last_name_);
    reader.require(part && !find_flaw(*part) && is_within_limits(part->solid.position));
    return part ? std::move(*part) : Part();
}

}  // namespace trowel::wire
