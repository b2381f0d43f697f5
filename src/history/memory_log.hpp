#pragma once

#include "history/log_writer.hpp"
#include "world/internals.hpp"

#include <map>

namespace trowel {

/// The history of a room that has no store. Only the room's thread may use it.
class MemoryLog final : public HistoryLog, private WritableLogRows {
public:
    MemoryLog(const World& world, std::function<Timestamp()> time) : world_(world), time_(std::move(time)) {
        LogWriter::start(*this, time_(), world.clock());
    }

    void save(const Commit& commit) {
        writer_.write(*this, commit);
        extent_ = writer_.extent(*this);
    }

    [[nodiscard]] Timestamp now() const override { return time_(); }
    [[nodiscard]] LogExtent extent() const override { return extent_; }
    void read(const std::function<void(const LogRows&)>& visit) override { visit(*this); }
    void read_with_world(const std::function<void(const LogRows&, World)>& visit) override {
        World copy;
        WorldInternals::commit_unchecked(copy, world_.contents());
        copy.set_clock(world_.clock());
        visit(*this, std::move(copy));
    }

private:
    [[nodiscard]] std::optional<wire::Bytes> get(std::uint64_t key) const override {
        const auto row = rows_.find(key);
        return row != rows_.end() ? std::optional(row->second) : std::nullopt;
    }
    void put(std::uint64_t key, wire::ByteView bytes) override { rows_[key].assign(bytes.begin(), bytes.end()); }
    std::size_t erase(std::uint64_t key) override {
        const auto row = rows_.extract(key);
        return row ? row.mapped().size() : 0;
    }

    const World& world_;
    std::function<Timestamp()> time_;
    std::map<std::uint64_t, wire::Bytes> rows_;
    LogWriter writer_;
    LogExtent extent_;
};

}  // namespace trowel
