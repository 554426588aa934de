#include "services/visualization/snow_view.hpp"

#include "services/visualization/on_snow.hpp"
#include "services/visualization/smooth_lattice.hpp"

namespace dtc {
namespace {

CellMesh emptied(CellIndex cell) {
  return {.cell = cell, .restored = true};
}

}  // namespace

SnowView::SnowView(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate)
    : MeshView(ground, settings, std::move(default_triangulate)),
      ground_(ground),
      step_(settings.snow_step),
      supply_(smooth_lattice(undisturbed_snow(ground, step_), step_)),
      meshes_(ground, settings.max_wait, /*on_snow=*/true),
      waits_(settings.max_wait) {}

CellMeshes::Commands SnowView::commands() {
  return {supply_, get<ChooseMaterial>(), std::bind_front(&SnowView::pass_on, this)};
}

void SnowView::forget(const Page& page) {
  for (const CellIndex cell : meshes_.drop(page.area)) due_.insert(cell);
}

PickUp SnowView::work(Mailbox::Collection mail, const Orders& orders, const Deadline& deadline,
                      FirstError& errors) {
  const Grid& grid = ground_.grid();
  followed_ = mail.followed;
  for (const auto& [cell, each] : mail.cells) {
    if (each.snow) due_.insert(cell);
  }
  for (const auto& [page, resident] : orders.pagings) {
    if (!resident) continue;
    for_each_cell(grid, common(cells_touching(grid, page.area), followed_),
                  [&](CellIndex cell) { due_.insert(cell); });
  }
  Orders own{orders.budgets, orders.eye, {}};
  if (!empty(mail.snow)) {
    const PostIndex end{mail.snow.max.x + 1, mail.snow.max.y + 1};
    own.pagings.push_back({{area_of(grid, PostBox{mail.snow.min, end})}, true});
  }

  // Half the time each, so that tracks that never end cannot keep the rest of the snow away.
  const double now = mail.now;
  PickUp done = MeshView::work(std::move(mail), own, deadline.share(due_.empty() ? 1 : 0.5), errors);
  const std::size_t incomplete = meshes_.catch_up(commands(), now, errors);
  if (errors.note(clear_bare(done.cells))) {
    const Box2 region = area_of(grid, followed_);
    const Vec2 eye = orders.eye ? plan(*orders.eye) : centre_of(region);
    if (!send_due(eye, now, deadline, done.cells, errors)) done.unfinished = true;
  }
  // The same cell may wait in several places.
  done.waiting = std::max({done.waiting, incomplete, waits_.size()});
  return done;
}

Result<bool> SnowView::is_covered(CellIndex cell) const {
  const SnowField field = ground_.snow().field();
  if (!field.supply) return false;
  const Grid lattice{step_};
  const Box2 area = area_of(ground_.grid(), cell);
  const PostBox nodes{nearest_post(lattice, area.min), nearest_post(lattice, area.max)};
  // A row at a time, since the first mostly tells.
  std::vector<Vec2> places;
  std::vector<SnowLayer> layers(static_cast<std::size_t>(width(nodes)));
  for (std::int32_t y = nodes.min.y; y <= nodes.max.y; ++y) {
    places.clear();
    for (std::int32_t x = nodes.min.x; x <= nodes.max.x; ++x) places.push_back(place_of(lattice, {x, y}));
    if (const Status status = field.layers(places, layers); !status) return status.error();
    const auto lies = [](const SnowLayer& layer) { return Fall::of(layer).depth > 0 || layer.ice > 0; };
    if (std::ranges::any_of(layers, lies)) return true;
  }
  return false;
}

bool SnowView::is_shown(const CellMesh& mesh) const {
  if (!follows(mesh.cell) || mesh.triangles.empty() || !ground_.snow().lies()) return false;
  // Without an answer it goes out, or its neighbours might crack.
  if (const Result<bool> covered = is_covered(mesh.cell); !covered || *covered) return true;
  // A blade may have heaped snow where none fell.
  const Result<SoilId> snow = find_soil(ground_.soils().all(), "snow");
  return snow && std::ranges::any_of(mesh.triangles, [&](const IndexedTriangle& triangle) {
           return triangle.surface.soil == *snow && triangle.surface.disturbance > 0;
         });
}

Status SnowView::pass_on(std::span<const CellMesh> meshes) {
  std::vector<CellMesh> passed;
  for (const CellMesh& mesh : meshes) {
    if (is_shown(mesh)) {
      passed.emplace_back(mesh).restored = false;
    } else if (shown_.contains(mesh.cell)) {
      passed.push_back(emptied(mesh.cell));
    }
  }
  if (Status status = passed.empty() ? Status{} : get<ApplyMeshes>()(passed); !status) return status;
  for (const CellMesh& mesh : passed) {
    if (mesh.restored) {
      shown_.erase(mesh.cell);
    } else {
      shown_.insert(mesh.cell);
    }
  }
  for (const CellMesh& mesh : meshes) {
    if (!mesh.whole) {
      due_.insert(mesh.cell);
      continue;
    }
    due_.erase(mesh.cell);
    waits_.forget(mesh.cell);
  }
  return {};
}

Status SnowView::clear_bare(std::size_t& cells) {
  const bool lies = ground_.snow().lies();
  std::vector<CellMesh> bare;
  for (const CellIndex cell : due_) {
    if (!lies || !follows(cell)) bare.push_back(emptied(cell));
  }
  Status status = pass_on(bare);
  if (status) cells += bare.size();
  return status;
}

bool SnowView::send_due(Vec2 eye, double now, const Deadline& deadline, std::size_t& cells,
                        FirstError& errors) {
  // Cells that wait come last, and by turns, so that they cannot use up the time of the others.
  std::vector<std::tuple<std::uint64_t, double, CellIndex>> queue;
  queue.reserve(due_.size());
  for (const CellIndex cell : due_) {
    const Box2 area = area_of(ground_.grid(), cell);
    const Vec2 away = centre_of(area) - eye;
    queue.emplace_back(waits_.turn(cell), dot(away, away), cell);
  }
  std::ranges::make_heap(queue, std::greater{});
  const CellMeshes::Commands own = commands();
  while (!queue.empty()) {
    const double start = deadline.elapsed();
    std::ranges::pop_heap(queue, std::greater{});
    const CellIndex cell = std::get<CellIndex>(queue.back());
    queue.pop_back();

    const Result<bool> covered = meshes_.holds(cell) ? true : is_covered(cell);
    Result<HeldCell> draft = HeldCell{.whole = true};
    if (!covered || *covered) draft = covered ? meshes_.draft(cell, own) : covered.error();
    errors.note(waits_.note(cell, draft.status(), now));
    if (draft) {
      if (!errors.note(meshes_.deliver(cell, *std::move(draft), own))) return true;
      ++cells;
    }
    // The next cell will take about as long.
    if (deadline.passed(deadline.elapsed() - start)) break;
  }
  return queue.empty() || std::get<std::uint64_t>(queue.front()) != 0;
}

}  // namespace dtc
