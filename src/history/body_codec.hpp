#pragma once

#include "history/log_record.hpp"
#include "history/object_codec.hpp"

namespace trowel {

/// Writes the changes of one block's records. Each can be read only after all those before it.
class BodyCodec {
public:
    void write(wire::Writer& writer, const LogRecordRef& record);
    /// Fills in a record that has its header. What a world could not hold is the reader's fault.
    void read(wire::Reader& reader, LogRecord& record);

private:
    /// The places of payments' keys, with their amounts.
    using Shares = std::vector<std::tuple<std::uint32_t, std::int64_t>>;

    void write_objects(wire::Writer& writer, const LogRecordRef& record, std::span<const Payment> payments);
    void read_objects(wire::Reader& reader, LogRecord& record);
    void write_payment_keys(wire::Writer& writer, const Payments& payments);
    void read_payment_keys(wire::Reader& reader, Payments& payments);

    void write_change(wire::Writer& writer, const TraitChange& change);
    void read_change(wire::Reader& reader, TraitChange& change);
    template <class Id, class Value>
    void write_change(wire::Writer& writer, const Change<Id, Value>& change);
    template <class Id, class Value>
    void read_change(wire::Reader& reader, Change<Id, Value>& change);
    void write_value(wire::Writer& writer, const Blueprint& blueprint);
    void read_value(wire::Reader& reader, Blueprint& blueprint);
    static void write_value(wire::Writer& writer, const auto& player_or_area);
    static void read_value(wire::Reader& reader, auto& player_or_area);

    PlayerId player_ = PlayerId::none;
    ObjectCodec objects_;
    /// For each of a header's ids: its flags, its action, who is credited, and what was paid for it.
    Column<std::tuple<unsigned, std::uint8_t, std::uint64_t, Shares>> edit_forms_;
    /// The kind of holder, whether that is the record's player, the name, and each end's type and audience.
    Column<std::tuple<std::uint8_t, bool, std::string, std::array<std::uint64_t, 4>>> trait_forms_;
    Column<std::string> texts_;
    std::array<std::uint64_t, 4> last_holders_{};  ///< Of each kind.
};

}  // namespace trowel
