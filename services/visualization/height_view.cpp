#include "services/visualization/height_view.hpp"

#include <set>

namespace dtc {

HeightView::HeightView(const Ground& ground, const ViewSettings& settings)
    : View(ground, settings, false),
      ground_(ground),
      sampler_(ground, settings.lattice, settings.on_snow),
      waits_(settings.max_wait) {}

void HeightView::file(const ChangedPosts& posts) {
  const HeightRectangle reach = sampler_.reach(posts.box);
  if (reach.columns > 0 && reach.rows > 0) backlog_[cell_of(ground_.grid(), posts.box.min)].add(posts);
}

void HeightView::file_whole(const PostBox& cell) {
  const auto deepest = static_cast<std::int32_t>(max_snow_depth / height_unit);
  const std::int32_t side = sampler_.block_side();
  for (std::int32_t y = cell.min.y; y <= cell.max.y; y += side) {
    for (std::int32_t x = cell.min.x; x <= cell.max.x; x += side)
      file({common(cell, {{x, y}, {x + side - 1, y + side - 1}}), deepest, deepest});
  }
}

std::vector<HeightView::Job> HeightView::jobs(const std::optional<Vec3>& eye) {
  std::vector<Job> all;
  for (auto& [cell, mail] : backlog_) {
    const std::uint64_t turn = waits_.turn(cell);
    for (ChangedPosts& posts : mail.changed) {
      const Box2 area = area_of(ground_.grid(), posts.box);
      const double distance = eye ? length(centre_of(area) - plan(*eye)) : 0;
      // About the angle that the error takes up in the picture. A change of soil alone still counts.
      all.push_back({turn, (posts.moved + 1) / (distance + 1), cell, &posts});
    }
  }
  return all;
}

PickUp HeightView::work(Mailbox::Collection mail, const Orders& orders, const Deadline& deadline,
                        FirstError& errors) {
  for (const auto& [cell, each] : mail.cells) {
    if (each.snow && contains(mail.followed, posts_of(ground_.grid(), cell))) {
      file_whole(posts_of(ground_.grid(), cell));
    } else {
      for (const ChangedPosts& posts : each.changed) file(posts);
    }
  }
  for (const auto& [page, resident] : orders.pagings) {
    if (!resident) continue;
    ground_.outline(common(posts_around(ground_.grid(), page.area), mail.followed),
                    [&](const PostBox& part, std::int32_t peak) { file({part, peak, peak}); });
  }

  // Cells that wait come last, and by turns, so that they cannot use up the time of the others.
  const auto later = [](const Job& a, const Job& b) {
    return a.turn != b.turn ? a.turn > b.turn : a.urgency < b.urgency;
  };
  std::vector<Job> queue = jobs(orders.eye);
  std::ranges::make_heap(queue, later);
  std::vector<Job> sampled;
  std::vector<HeightNode> nodes;
  std::set<CellIndex> refused;
  for (; !queue.empty(); queue.pop_back()) {
    std::ranges::pop_heap(queue, later);
    const Job& job = queue.back();
    if (refused.contains(job.cell)) continue;
    const Status answer = sampler_.sample(job.posts->box, mail.followed, nodes);
    if (answer) {
      sampled.push_back(job);
    } else {
      refused.insert(job.cell);
      errors.note(waits_.note(job.cell, answer, mail.now));
    }
    if (deadline.passed(static_cast<double>(nodes.size()) * seconds_per_node_)) break;
  }

  std::set<CellIndex> taken;
  if (errors.note(deliver(sampled, nodes, deadline))) {
    for (const Job& job : sampled) {
      job.posts->box = {};
      taken.insert(job.cell);
      if (!refused.contains(job.cell)) waits_.forget(job.cell);
    }
  }
  PickUp done = tidy();
  done.cells = taken.size();
  return done;
}

Status HeightView::deliver(std::span<const Job> jobs, std::span<const HeightNode> nodes,
                           const Deadline& deadline) {
  if (jobs.empty()) return {};
  std::vector<HeightRectangle> rectangles;
  std::size_t first = 0;
  for (const Job& job : jobs) {
    HeightRectangle& rectangle = rectangles.emplace_back(sampler_.reach(job.posts->box));
    rectangle.nodes = nodes.subspan(first, static_cast<std::size_t>(rectangle.columns * rectangle.rows));
    first += rectangle.nodes.size();
  }
  const double start = deadline.elapsed();
  Status status = get<ApplyHeights>()(rectangles);
  seconds_per_node_ = (deadline.elapsed() - start) / static_cast<double>(nodes.size());
  return status;
}

PickUp HeightView::tidy() {
  PickUp left{.waiting = waits_.size()};
  for (auto& [cell, mail] : backlog_) {
    std::erase_if(mail.changed, [](const ChangedPosts& posts) { return empty(posts.box); });
    for (const ChangedPosts& posts : mail.changed)
      left.error = std::max(left.error, posts.moved * height_unit);
    left.unfinished = left.unfinished || (!mail.changed.empty() && waits_.turn(cell) == 0);
  }
  std::erase_if(backlog_, [](const auto& entry) { return entry.second.changed.empty(); });
  return left;
}

}  // namespace dtc
