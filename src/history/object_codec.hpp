#pragma once

#include "history/column.hpp"
#include "wire/group_path_codec.hpp"
#include "world/object_refs.hpp"

#include <trowel/world/object.hpp>

#include <array>
#include <unordered_map>

namespace trowel {

/// A length in billionths of a unit, which is written as a multiple of the coarsest usual step that fits it.
struct Grains {
    std::int64_t count = 0;

    auto operator<=>(const Grains&) const = default;
};

template <>
struct wire::Codec<Grains> {
    static void write(Writer& writer, Grains grains);
    static void read(Reader& reader, Grains& grains);
};

/// A part or a piece, as the values that a history keeps. World files hold these, so their meanings never change.
struct ObjectFields {
    std::array<std::int64_t, 3> position{};  ///< In grains. A cell counts as one unit.
    std::array<std::int32_t, 4> rotation{};
    std::array<Grains, 3> size{};
    std::uint32_t color = 0;
    std::tuple<std::array<std::uint64_t, 5>, std::string> look{};
    std::string name{};  ///< A piece's variant.
    std::array<std::uint64_t, 2> owner{};
    std::uint64_t lift = 0;
    std::string rest{};  ///< What few objects have, already encoded.
    GroupPath groups{};
};

/// Writes the objects of one block, each as it differs from the one before it. An object that has changed is written
/// whole, and then as it differs from that.
class ObjectCodec {
public:
    /// To be called before each record's objects.
    void start_record(PlayerId player);

    /// `is_after` says that this is the object that was written last, as the record left it.
    void write(wire::Writer& writer, ObjectRef object, bool is_after);
    /// An object that a world could not hold is the reader's fault.
    [[nodiscard]] Object read(wire::Reader& reader, bool is_piece, bool is_after);

private:
    /// One axis. A coordinate that is no round step from its prediction has often been met before.
    class Coordinates {
    public:
        void write(wire::Writer& writer, std::int64_t value, std::int64_t predicted);
        [[nodiscard]] std::int64_t read(wire::Reader& reader, std::int64_t predicted);

    private:
        std::unordered_map<std::int64_t, std::size_t> places_;
        std::vector<std::int64_t> values_;
    };

    template <class Visit, class... Fields>
    void for_each_column(Visit visit, Fields&... fields);
    [[nodiscard]] std::array<std::int64_t, 3> predicted_position(bool is_after) const;
    void note(ObjectFields fields, bool is_after);

    PlayerId player_ = PlayerId::none;
    ObjectFields last_;
    std::array<std::int64_t, 3> last_move_{};
    std::array<Coordinates, 3> coordinates_;
    Column<decltype(ObjectFields::rotation)> rotations_;
    Column<decltype(ObjectFields::size)> sizes_;
    Column<std::uint32_t> colors_;
    Column<decltype(ObjectFields::look)> looks_;
    Column<std::string> names_;
    Column<decltype(ObjectFields::owner)> owners_;
    Column<std::uint64_t> lifts_;
    Column<std::string> rests_;
    wire::GroupPathCodec groups_;
};

}  // namespace trowel
