#include "nav/tile_builder.hpp"

#include "base/existing.hpp"
#include "nav/tessellation.hpp"
#include "nav/tile_data.hpp"
#include "world/finding.hpp"

#include <glm/trigonometric.hpp>

namespace trowel {
namespace {

constexpr std::size_t most_objects_in_tile = 20'000;
constexpr std::size_t most_triangles_in_tile = 500'000;
constexpr int most_polygons_in_tile = 8192;

constexpr double work_of_object = 8;
constexpr double work_of_tessellating = 5;
constexpr double work_of_tessellating_slice = 50'000;

Bounds bounds_of_triangle(const Triangle& triangle) {
    Bounds bounds;
    std::ranges::for_each(triangle, [&](const Vec3& corner) { bounds.include({corner, corner}); });
    return bounds;
}

void add_plane(const Bounds& column, double height, std::vector<Triangle>& triangles) {
    const Vec3 low{column.low.x, height, column.low.z};
    const Vec3 high{column.high.x, height, column.high.z};
    triangles.push_back({low, Vec3{low.x, height, high.z}, high});
    triangles.push_back({low, high, Vec3{high.x, height, low.z}});
}

/// Of the ground, or where there is none, of all else.
double lowest_of(const Surfaces& land) {
    Bounds bounds;
    std::ranges::for_each(land.triangles,
                          [&](const Triangle& triangle) { bounds.include(bounds_of_triangle(triangle)); });
    if (bounds.empty()) {
        std::ranges::for_each(land.solids, [&](const Solid& solid) { bounds.include(bounds_of(solid)); });
    }
    return bounds.empty() ? 0 : bounds.low.y;
}

}  // namespace

TileBuilder::TileBuilder(const TileGrid& grid, BareMesh& bare, const World& world, const TileKey& key)
    : grid_(grid),
      bare_(bare),
      key_(key),
      corner_(Vec3{key.first, 0, key.second} * grid.tile_size()),
      column_(Bounds{corner_ - up * (2 * max_coordinate), corner_ + grid.tile_size() + up * (2 * max_coordinate)}.grown(
          grid.border())),
      least_upright_(std::cos(glm::radians(grid.character_settings.max_slope)) - 1e-7) {
    gather(world);
}

void TileBuilder::gather(const World& world) {
    const std::optional<std::vector<ObjectId>> ids = objects_near(world, column_, most_objects_in_tile);
    work_.add(ids ? work_of_object * static_cast<double>(ids->size()) : most_objects_in_tile);
    if (!ids) {
        is_too_crowded_ = true;
        return;
    }
    Surfaces land = world.land_near(column_);
    for (const ObjectId id : *ids) {
        if (const Object object = existing(world.object(id)); blocks_paths(object, world.grid())) {
            std::ranges::copy(world.solids_of(object), std::back_inserter(land.solids));
        }
    }
    is_bare_ = land.plane && land.solids.empty() && land.triangles.empty();
    if (land.plane) {
        add_plane(column_, *land.plane, land.triangles);
    }
    // What lies on the ground must not round to a cell above it.
    corner_.y = lowest_of(land) - grid_.cell_height * 0.999;
    std::ranges::for_each(land.triangles, [&](const Triangle& triangle) { add_triangle(triangle); });
    solids_ = std::move(land.solids);
    std::size_t triangles = 0;
    std::ranges::for_each(solids_,
                          [&](const Solid& solid) { triangles += count_triangles(solid, grid_.cell_size / 2); });
    is_too_crowded_ = triangles > most_triangles_in_tile;
}

void TileBuilder::add_triangle(const Triangle& triangle) {
    const Bounds bounds = bounds_of_triangle(triangle);
    const double low = std::floor((bounds.low.y - corner_.y) / grid_.cell_height);
    const double high = std::ceil((bounds.high.y - corner_.y) / grid_.cell_height);
    if (!bounds.meets(column_) || high < 0 || low >= TileGrid::tile_height_cells) {
        return;
    }
    const auto& [first, second, third] = triangle;
    const Vec3 facing = glm::cross(second - first, third - first);
    const Vec3 across =
        (glm::min(bounds.high, column_.high) - glm::max(bounds.low, column_.low)) / grid_.cell_size + 1.0;
    const double shadow = std::abs(facing.y) / 2 / (grid_.cell_size * grid_.cell_size);
    const auto within_tile = [](double height) {
        return static_cast<int>(std::clamp<double>(height, 0, TileGrid::tile_height_cells));
    };
    triangles_.push_back({{first - corner_, second - corner_, third - corner_},
                          {within_tile(low - 1), within_tile(high + 1)},
                          static_cast<float>(std::min(shadow, across.x * across.z / 2) + across.x + across.z),
                          direction_of(facing).value_or(-up).y >= least_upright_});
}

std::optional<Tile> TileBuilder::advance() {
    try {
        require_baked(!is_too_crowded_);
        if (tessellated_ < solids_.size()) {
            tessellate_some();
        } else if (!has_bands_) {
            plan_bands();
        } else if (meshed_ < bands_.size()) {
            advance_bands();
        }
        return has_bands_ && meshed_ == bands_.size() ? std::optional(finish()) : std::nullopt;
    } catch (const BakeFailure&) {
        return Tile();
    }
}

void TileBuilder::tessellate_some() {
    const double enough = work_.total() + work_of_tessellating_slice;
    std::vector<Triangle> surface;
    for (; tessellated_ < solids_.size() && work_.total() < enough; ++tessellated_) {
        surface.clear();
        tessellate(solids_[tessellated_], grid_.cell_size / 2, surface);
        work_.add(work_of_tessellating * static_cast<double>(surface.size()));
        std::ranges::for_each(surface, [&](const Triangle& triangle) { add_triangle(triangle); });
    }
}

void TileBuilder::plan_bands() {
    has_bands_ = true;
    if (is_bare_ && bare_) {
        return;
    }
    const int height = BandBuilder::height_of_band(grid_);
    std::vector<bool> has_floor(static_cast<std::size_t>(TileGrid::tile_height_cells / height));
    for (const TileTriangle& triangle : triangles_) {
        // A low obstacle on a floor is walked over, so its top is a floor too.
        const auto end =
            std::min(static_cast<std::size_t>((triangle.heights.high + grid_.climb) / height + 1), has_floor.size());
        for (auto band = static_cast<std::size_t>(triangle.heights.low / height); triangle.is_floor && band < end;
             ++band) {
            has_floor[band] = true;
        }
    }
    for (std::size_t band = 0; band < has_floor.size(); ++band) {
        if (has_floor[band]) {
            bands_.emplace_back(grid_, triangles_, static_cast<int>(band), work_);
        }
    }
}

/// A band's mesh needs the regions of the band above, so the partitioning keeps one band ahead.
void TileBuilder::advance_bands() {
    if (partitioned_ >= std::min(meshed_ + 2, bands_.size())) {
        meshed_ += bands_[meshed_].mesh_some() ? 1U : 0U;
    } else if (bands_[partitioned_].partition_some()) {
        if (partitioned_ > 0) {
            bands_[partitioned_].join_to(bands_[partitioned_ - 1]);
        }
        ++partitioned_;
    }
}

Tile TileBuilder::finish() {
    if (is_bare_ && bare_) {
        return tile_of(*bare_, grid_, key_, corner_);
    }
    std::vector<rcPolyMesh*> polygons;
    std::vector<rcPolyMeshDetail*> details;
    int polygon_count = 0;
    for (BandBuilder& band : bands_) {
        if (band.mesh().polygons->npolys > 0) {
            polygons.push_back(band.mesh().polygons.get());
            details.push_back(band.mesh().detail.get());
            polygon_count += polygons.back()->npolys;
        }
    }
    require_baked(polygon_count > 0 && polygon_count <= most_polygons_in_tile);
    work_.add(20.0 * polygon_count);
    rcContext context(false);
    TileMesh mesh;
    const auto count = static_cast<int>(polygons.size());
    require_baked(rcMergePolyMeshes(&context, polygons.data(), count, *mesh.polygons) &&
                  rcMergePolyMeshDetails(&context, details.data(), count, *mesh.detail));
    if (is_bare_) {
        return tile_of(bare_.emplace(std::move(mesh)), grid_, key_, corner_);
    }
    return tile_of(mesh, grid_, key_, corner_);
}

}  // namespace trowel
