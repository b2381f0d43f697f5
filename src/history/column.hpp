#pragma once

#include "wire/codec.hpp"

#include <map>
#include <tuple>

namespace trowel {

template <class... Members>
struct wire::Fields<std::tuple<Members...>> {
    static auto& of(auto& it) { return it; }
};

/// Values of one kind within a block. Each is spelt out once, and from then on is given by its place.
template <class Value>
class Column {
public:
    void write(wire::Writer& writer, const Value& value) {
        // Runs of one value are common, and need no search.
        if (last_ == nullptr || last_->first != value) {
            const auto [entry, is_new] = places_.try_emplace(value, places_.size() + 1);
            last_ = &*entry;
            if (is_new) {
                wire::write(writer, 0U, value);
                return;
            }
        }
        writer.varint(last_->second);
    }

    /// The reference lasts until the next read.
    [[nodiscard]] const Value& read(wire::Reader& reader) {
        const auto place = reader.varint<std::size_t>(values_.size());
        if (place > 0) {
            return values_[place - 1];
        }
        wire::read(reader, values_.emplace_back());
        return values_.back();
    }

private:
    std::map<Value, std::size_t> places_;
    const std::pair<const Value, std::size_t>* last_ = nullptr;
    std::vector<Value> values_;
};

/// A player as 0 if it is the record's own, so that different players' records share their values.
[[nodiscard]] inline std::uint64_t relative_player(PlayerId player, PlayerId own) {
    return player == own ? 0 : static_cast<std::uint64_t>(player) + 1;
}

[[nodiscard]] inline PlayerId absolute_player(std::uint64_t relative, PlayerId own) {
    return relative == 0 ? own : static_cast<PlayerId>(relative - 1);
}

}  // namespace trowel
