#include "nav/regions.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace trowel {
namespace {

using Region = unsigned short;

constexpr unsigned char other_bands_area = RC_WALKABLE_AREA - 1;
/// Lower numbers are those of the four borders.
constexpr Region first_region = 5;
constexpr int least_island_cells = 4;

// Two of Recast's four directions.
constexpr int toward_low_x = 0;
constexpr int toward_low_z = 3;

std::span<rcCompactSpan> spans_at(const rcCompactHeightfield& field, int x, int z) {
    const rcCompactCell& cell = field.cells[x + z * field.width];
    return {field.spans + cell.index, cell.count};
}

unsigned char& area_of(const rcCompactHeightfield& field, const rcCompactSpan& span) {
    return field.areas[&span - field.spans];
}

/// Null unless a character can step there.
const rcCompactSpan* neighbour_of(const rcCompactHeightfield& field, int x, int z, const rcCompactSpan& span,
                                  int direction) {
    const int layer = rcGetCon(span, direction);
    if (layer == RC_NOT_CONNECTED) {
        return nullptr;
    }
    const auto spans = spans_at(field, x + rcGetDirOffsetX(direction), z + rcGetDirOffsetY(direction));
    const rcCompactSpan& neighbour = spans[static_cast<std::size_t>(layer)];
    return area_of(field, neighbour) != RC_NULL_AREA ? &neighbour : nullptr;
}

bool has_own_region(const rcCompactSpan* span) {
    return span != nullptr && span->reg != 0 && (span->reg & RC_BORDER_REG) == 0;
}

/// Calls `visit(x, z, span)` on each walkable span that is at least `inset` from the field's sides.
template <class Visit>
void for_each_span(const rcCompactHeightfield& field, int inset, Visit visit) {
    for (int z = inset; z < field.height - inset; ++z) {
        for (int x = inset; x < field.width - inset; ++x) {
            for (rcCompactSpan& span : spans_at(field, x, z)) {
                if (area_of(field, span) != RC_NULL_AREA) {
                    visit(x, z, span);
                }
            }
        }
    }
}

/// From 1 to 4, or 0 within the tile itself.
int border_at(const rcCompactHeightfield& field, int x, int z) {
    if (z < field.borderSize || z >= field.height - field.borderSize) {
        return z < field.borderSize ? 3 : 4;
    }
    if (x < field.borderSize || x >= field.width - field.borderSize) {
        return x < field.borderSize ? 1 : 2;
    }
    return 0;
}

/// Goes row by row. A run of joined spans carries on a region of the row before only if each touches nothing else of
/// the other's row.
class RowSweep {
public:
    explicit RowSweep(rcCompactHeightfield& field) : field_(field) {}

    void add_row(int z) {
        runs_.clear();
        members_.clear();
        run_of_span_.resize(static_cast<std::size_t>(field_.spanCount));
        for (int x = field_.borderSize; x < field_.width - field_.borderSize; ++x) {
            for (rcCompactSpan& span : spans_at(field_, x, z)) {
                if (area_of(field_, span) == RC_WALKABLE_AREA) {
                    add_span(x, z, span);
                }
            }
        }
        name_runs();
        for (rcCompactSpan* span : members_) {
            span->reg = runs_[run_of(*span)].region;
        }
    }

    /// Above every region.
    [[nodiscard]] Region end() const { return static_cast<Region>(contacts_.size()); }

private:
    struct Run {
        Region behind = 0;  ///< The last region that it touches in the row before.
        int contacts = 0;
        bool touches_several = false;
        Region region = 0;
    };

    std::size_t& run_of(const rcCompactSpan& span) {
        return run_of_span_[static_cast<std::size_t>(&span - field_.spans)];
    }

    void add_span(int x, int z, rcCompactSpan& span) {
        const rcCompactSpan* beside = neighbour_of(field_, x, z, span, toward_low_x);
        const bool continues =
            x > field_.borderSize && beside != nullptr && area_of(field_, *beside) == RC_WALKABLE_AREA;
        run_of(span) = continues ? run_of(*beside) : runs_.size();
        Run& run = continues ? runs_[run_of(span)] : runs_.emplace_back();
        members_.push_back(&span);
        if (const rcCompactSpan* behind = neighbour_of(field_, x, z, span, toward_low_z); has_own_region(behind)) {
            run.touches_several = run.touches_several || (run.contacts > 0 && run.behind != behind->reg);
            run.behind = behind->reg;
            ++run.contacts;
            ++contacts_[behind->reg];
        }
    }

    void name_runs() {
        std::size_t next = contacts_.size();
        for (Run& run : runs_) {
            const bool carries_on = run.contacts > 0 && !run.touches_several && contacts_[run.behind] == run.contacts;
            require_baked(next < RC_BORDER_REG - 1);
            run.region = carries_on ? run.behind : static_cast<Region>(next++);
        }
        contacts_.assign(next, 0);
    }

    rcCompactHeightfield& field_;
    std::vector<Run> runs_;
    std::vector<rcCompactSpan*> members_;
    std::vector<std::size_t> run_of_span_;
    /// For each region, how many spans of this row touch it.
    std::vector<int> contacts_ = std::vector<int>(first_region);
};

/// A path's end would otherwise be put on one, in place of the floor beside it.
void remove_specks(rcCompactHeightfield& field) {
    std::vector<int> sizes(field.maxRegions);
    for_each_span(field, field.borderSize, [&](int x, int z, const rcCompactSpan& span) {
        if (!has_own_region(&span) || sizes[span.reg] >= least_island_cells) {
            return;
        }
        ++sizes[span.reg];
        for (int direction = 0; direction < 4; ++direction) {
            const rcCompactSpan* neighbour = neighbour_of(field, x, z, span, direction);
            sizes[span.reg] += neighbour != nullptr && neighbour->reg != span.reg ? least_island_cells : 0;
        }
    });
    for_each_span(field, field.borderSize, [&](int /*x*/, int /*z*/, rcCompactSpan& span) {
        span.reg = has_own_region(&span) && sizes[span.reg] < least_island_cells ? Region{0} : span.reg;
    });
}

}  // namespace

void partition_regions(rcCompactHeightfield& field, int border_cells, const HeightRange& heights) {
    field.borderSize = border_cells;
    for_each_span(field, 0, [&](int x, int z, rcCompactSpan& span) {
        if (const int border = border_at(field, x, z)) {
            span.reg = static_cast<Region>(RC_BORDER_REG | border);
        } else if (!heights.holds(span.y)) {
            area_of(field, span) = other_bands_area;
        }
    });
    RowSweep sweep(field);
    for (int z = border_cells; z < field.height - border_cells; ++z) {
        sweep.add_row(z);
    }
    field.maxRegions = sweep.end();
    remove_specks(field);
}

void copy_regions(const rcCompactHeightfield& from, const HeightRange& heights, rcCompactHeightfield& to) {
    for_each_span(to, to.borderSize, [&](int x, int z, rcCompactSpan& span) {
        if (heights.holds(span.y)) {
            const auto spans = spans_at(from, x, z);
            const auto same = std::ranges::find(spans, span.y, &rcCompactSpan::y);
            // Marked as a border, so that Recast traces no outline round it here.
            span.reg =
                same != spans.end() && same->reg != 0 ? static_cast<Region>(RC_BORDER_REG | same->reg) : Region{0};
        }
    });
}

}  // namespace trowel
