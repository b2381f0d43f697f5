#include "nav/band_builder.hpp"

#include <DetourNavMesh.h>
#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace trowel {
namespace {

constexpr double work_of_slice = 50'000;
constexpr double work_of_triangle = 4;
constexpr double work_of_passing_over = 0.1;
/// Going past this many spans in a cell's list takes as long as rasterizing one.
constexpr double spans_worth_a_cell = 12;
constexpr int most_corners_in_band = 8192;

// In cells.
constexpr float outline_error = 1.1F;
constexpr float between_height_samples = 16;
constexpr float height_error = 4;

HeightRange with_margins(const TileGrid& grid, const HeightRange& own) {
    // Whether a span is walkable depends on the spans within a radius, each a step from the last, and on their
    // ceilings.
    const int margin = (grid.radius + 3) * grid.climb + grid.headroom + 2;
    return {std::max(own.low - margin, 0), own.high + margin};
}

/// Answers how many are walkable, and how many there are in all.
std::pair<double, double> count_spans(const rcHeightfield& field) {
    std::pair<double, double> counts;
    for (const rcSpan* span : std::span(field.spans, static_cast<std::size_t>(field.width * field.height))) {
        for (; span != nullptr; span = span->next) {
            counts.first += span->area != RC_NULL_AREA ? 1 : 0;
            ++counts.second;
        }
    }
    return counts;
}

std::span<rcContour> outlines_in(const rcContourSet& set) {
    return {set.conts, static_cast<std::size_t>(set.nconts)};
}

/// Recast takes the corners out of an outline where it meets a border. Those along a seam between bands must stay.
void keep_corners_on_seams(rcContour& outline) {
    for (int* corner = outline.verts; corner != outline.verts + std::ptrdiff_t{4} * outline.nverts; corner += 4) {
        if (corner[0] % TileGrid::tile_cells != 0 && corner[2] % TileGrid::tile_cells != 0) {
            corner[3] &= ~RC_BORDER_VERTEX;
        }
    }
}

/// In cells: the sum of the polygons' bounding rectangles.
double area_of_bounds(const rcPolyMesh& mesh) {
    double area = 0;
    for (std::ptrdiff_t polygon = 0; polygon < mesh.npolys; ++polygon) {
        Bounds bounds;
        for (const std::ptrdiff_t corner : std::span(mesh.polys + 2 * polygon * mesh.nvp, DT_VERTS_PER_POLYGON)) {
            if (std::cmp_not_equal(corner, RC_MESH_NULL_IDX)) {
                const Vec3 point = glm::make_vec3(mesh.verts + 3 * corner);
                bounds.include({point, point});
            }
        }
        area += (bounds.size().x + 2) * (bounds.size().z + 2);
    }
    return area;
}

}  // namespace

BandBuilder::BandBuilder(const TileGrid& grid, std::span<const TileTriangle> triangles, int number, BakeWork& work)
    : grid_(grid),
      triangles_(triangles),
      work_(work),
      own_{number * height_of_band(grid), (number + 1) * height_of_band(grid)},
      seen_(with_margins(grid, own_)) {}

bool BandBuilder::partition_some() {
    run_stage();
    return stage_ > Stage::partition;
}

void BandBuilder::join_to(BandBuilder& other) {
    if (own_.high == other.own_.low || own_.low == other.own_.high) {
        work_.add((floors_->spanCount + other.floors_->spanCount) / 4.0);
        copy_regions(*floors_, own_, *other.floors_);
        copy_regions(*other.floors_, other.own_, *floors_);
    }
}

bool BandBuilder::mesh_some() {
    run_stage();
    return stage_ == Stage::done;
}

void BandBuilder::run_stage() {
    constexpr std::array later_stages{&BandBuilder::filter, &BandBuilder::compact,     &BandBuilder::partition,
                                      &BandBuilder::trace,  &BandBuilder::triangulate, &BandBuilder::add_detail};
    const auto index = static_cast<std::size_t>(stage_);
    if (stage_ != Stage::rasterize) {
        (this->*later_stages.at(index - 1))();
    } else if (!rasterize_some()) {
        return;
    }
    stage_ = static_cast<Stage>(index + 1);
}

double BandBuilder::work_of_comparing(double spans, double other_spans) const {
    const double cells = grid_.side_cells() * grid_.side_cells();
    return spans * (0.5 + 2 * other_spans / cells / spans_worth_a_cell);
}

bool BandBuilder::rasterize_some() {
    const int side = grid_.side_cells();
    if (!solids_) {
        const glm::vec2 cell(grid_.cell_size, grid_.cell_height);
        const double far_side = grid_.tile_size() + grid_.border();
        // Whole cells, so that each band rounds a height as the others do.
        const glm::vec3 low(-grid_.border(), seen_.low * grid_.cell_height, -grid_.border());
        const glm::vec3 high(far_side, seen_.high * grid_.cell_height, far_side);
        solids_.reset(rcAllocHeightfield());
        require_baked(
            rcCreateHeightfield(&context_, *solids_, side, side, value_ptr(low), value_ptr(high), cell.x, cell.y));
    }
    const double enough = work_.total() + work_of_slice;
    for (; !triangles_.empty() && work_.total() < enough; triangles_ = triangles_.subspan(1)) {
        const auto& [corners, heights, cells, is_floor] = triangles_.front();
        if (heights.high < seen_.low || heights.low > seen_.high) {
            work_.add(work_of_passing_over);
            continue;
        }
        // A cell's list is at most as long as the number of times that it has been covered.
        const double layers = std::min<double>(cells_rasterized_ / (side * side), (seen_.high - seen_.low) / 2.0);
        work_.add(work_of_triangle + cells * (1 + layers / 2 / spans_worth_a_cell));
        cells_rasterized_ += cells;
        require_baked(rcRasterizeTriangle(&context_, value_ptr(corners[0]), value_ptr(corners[1]),
                                          value_ptr(corners[2]), is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA, *solids_,
                                          grid_.climb));
    }
    return triangles_.empty();
}

void BandBuilder::filter() {
    rcFilterLowHangingWalkableObstacles(&context_, grid_.climb, *solids_);
    // These two ask for more room than they are given. The cheap one goes first, to leave the other fewer spans.
    rcFilterWalkableLowHeightSpans(&context_, grid_.headroom - 1, *solids_);
    const auto [walkable, all] = count_spans(*solids_);
    work_.add(all / 2 + work_of_comparing(walkable, all));
    rcFilterLedgeSpans(&context_, grid_.headroom - 1, grid_.climb, *solids_);
}

void BandBuilder::compact() {
    const double walkable = count_spans(*solids_).first;
    work_.add(work_of_comparing(walkable, walkable));
    floors_.reset(rcAllocCompactHeightfield());
    require_baked(rcBuildCompactHeightfield(&context_, grid_.headroom, grid_.climb, *solids_, *floors_));
    solids_.reset();
    // From here on, heights are counted from the tile's ground.
    floors_->bmin[1] = 0;
    for (rcCompactSpan& span : std::span(floors_->spans, static_cast<std::size_t>(floors_->spanCount))) {
        span.y = static_cast<unsigned short>(span.y + seen_.low);
    }
}

void BandBuilder::partition() {
    work_.add(1.5 * floors_->spanCount);
    require_baked(rcErodeWalkableArea(&context_, grid_.radius, *floors_));
    partition_regions(*floors_, grid_.border_cells(), own_);
}

void BandBuilder::trace() {
    work_.add(floors_->spanCount / 2.0 + 20.0 * floors_->maxRegions);
    outlines_.reset(rcAllocContourSet());
    require_baked(rcBuildContours(&context_, *floors_, outline_error, 0, *outlines_));
    std::ranges::for_each(outlines_in(*outlines_), keep_corners_on_seams);
}

void BandBuilder::triangulate() {
    // Merging an outline's triangles is cubic in its corners, and each corner taken out is a pass over all polygons.
    double corners = 0;
    double taken_out = 0;
    double merging = 0;
    for (const rcContour& outline : outlines_in(*outlines_)) {
        corners += outline.nverts;
        merging += std::pow(outline.nverts, 3) / 8;
        for (std::ptrdiff_t corner = 0; corner < outline.nverts; ++corner) {
            taken_out += (outline.verts[4 * corner + 3] & RC_BORDER_VERTEX) != 0 ? 1 : 0;
        }
    }
    require_baked(corners <= most_corners_in_band);
    work_.add(10 * corners + merging + taken_out * corners / 8);
    require_baked(corners == 0 || rcBuildPolyMesh(&context_, *outlines_, DT_VERTS_PER_POLYGON, *mesh_.polygons));
    outlines_.reset();
}

void BandBuilder::add_detail() {
    const rcPolyMesh& polygons = *mesh_.polygons;
    work_.add(100.0 * polygons.npolys + work_of_comparing(area_of_bounds(polygons), floors_->spanCount / 8.0));
    require_baked(polygons.npolys == 0 ||
                  rcBuildPolyMeshDetail(&context_, polygons, *floors_, between_height_samples * polygons.cs,
                                        height_error * polygons.ch, *mesh_.detail));
    floors_.reset();
}

}  // namespace trowel
