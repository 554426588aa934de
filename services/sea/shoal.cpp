// Works out a coast in small steps.

#include <deque>

#include "services/base/gravity.hpp"
#include "services/sea/shallows.hpp"

namespace dtc::sea {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr double rung_ratio = 0.04;  // The logarithm of one depth of the ladder over the next.
// Work is counted in visits of one block at one sounding.
constexpr std::size_t work_of_a_call = 80'000;

double length_of(const WaveTrain& train) {
  return two_pi / train.wavenumber;
}

/// Of the trains from the longest down to a length.
std::size_t blocks_down_to(std::span<const WaveTrain> trains, double shortest) {
  const auto count =
      std::ranges::count_if(trains, [&](const WaveTrain& t) { return length_of(t) >= shortest; });
  return (static_cast<std::size_t>(count) + block_size - 1) / block_size;
}

/// The coast's own grid, or a coarser one if that would take more memory than 64 trains on the largest.
Soundings grid_for(Coast coast, std::span<const WaveTrain> trains) {
  while (Soundings(coast).size() * blocks_down_to(trains, coast.spacing) > 4 * max_soundings)
    coast.spacing *= 1.1;
  return Soundings(coast);
}

double group_speed(double angular_frequency, double wavenumber, double depth) {
  const double x = 2 * wavenumber * depth;
  return angular_frequency / wavenumber * (1 + (x > 40 ? 0 : x / std::sinh(x))) / 2;
}

}  // namespace

struct Shoal::Work {
  /// So many like steps, each of a known amount of work.
  struct Stage {
    std::size_t steps;
    std::size_t work;
    std::function<void(std::size_t)> take;
  };

  std::shared_ptr<const WaveSet> waves;
  std::vector<WaveTrain> trains;
  std::optional<Shallows> shallows;  // None if the coast changes nothing.
  std::vector<double> depths;        // Negative on land.
  std::vector<Vec2> normals;
  std::deque<Stage> stages;
  std::size_t step = 0;
  bool is_ready = false;
  // The ladder's depths: the least, which land counts as, the open sea's, and one that no train feels.
  double least = 0;
  double open = 0;
  double deep = 0;
  double open_rung = 0;

  Status sound(const ReadPlaces& bed, std::size_t most) {
    const Soundings& grid = shallows->fields.grid;
    std::vector<Vec2> places(std::min(most, grid.size() - depths.size()));
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = grid.place(depths.size() + i);
    std::vector<double> heights(places.size());
    if (Status status = bed(places, heights); !status) return status;
    for (const double z : heights)
      depths.push_back(std::isnan(z) ? open : std::clamp(waves->level - z, -deep, deep));
    if (depths.size() == grid.size()) plan();
    return {};
  }

  void plan() {
    double shallowest = infinity;
    for (const double depth : depths) {
      if (std::abs(depth - open) > 1e-4 * open) shallowest = std::min({shallowest, depth, open});
    }
    // A train feels a bed within half its length.
    if (blocks_down_to(trains, 2 * shallowest) == 0) return shallows.reset();
    Fields& fields = shallows->fields;
    const Soundings& grid = fields.grid;
    const bool is_dry = std::ranges::max(depths) <= 0;
    fields.per_sounding = is_dry ? 0 : blocks_down_to(trains, std::max(2 * shallowest, grid.spacing));
    fields.blocks.reserve(grid.size() * fields.per_sounding);
    const std::size_t bent = fields.per_sounding * block_size;
    const auto rungs = static_cast<std::size_t>(rung_of(deep)) + 3;

    once([this] { list_trains(); });
    once([this] { normals = contour_normals(shallows->fields.grid, depths); });
    stages.push_back({rungs, 20 * bent, [this](std::size_t rung) { add_rung(rung); }});
    stages.push_back(
        {grid.rows, grid.columns * (1 + 8 * fields.per_sounding), [this](std::size_t) { add_row(); }});
    once([this] { ease_steep_shores(); });
    stages.push_back({grid.rows, 2 * grid.columns, [this](std::size_t row) { find_rungs(row); }});
    stages.push_back(
        {bent, 12 * (grid.columns + grid.rows), [this](std::size_t i) { let_in(*shallows, normals, i); }});
    add_passes(Sweep::phase);
    once([this] { let_out(*shallows); });
    add_passes(Sweep::energy);
    add_pass(Sweep::gain, {0, 1});
    once([this] { fill_border(shallows->fields); });
  }

  void once(std::function<void()> task) {
    stages.push_back({1, work_of_a_call, [task = std::move(task)](std::size_t) { task(); }});
  }

  /// A pass settles all rays that keep within a quarter turn of its way. Their number is fixed, so that no
  /// rounding can make two replicas stop at different ones.
  void add_passes(Sweep what) {
    Vec2 mean;
    for (const WaveTrain& train : trains) mean = mean + train.direction * square(train.amplitude);
    const Vec2 way = std::abs(mean.x) > std::abs(mean.y) ? Vec2{std::copysign(1.0, mean.x), 0}
                                                         : Vec2{0, std::copysign(1.0, mean.y)};
    for (const Vec2 next : {way, left_of(way), left_of(way) * -1, way * -1, left_of(way), way})
      add_pass(what, next);
  }

  void add_pass(Sweep what, Vec2 way) {
    const Soundings& grid = shallows->fields.grid;
    const bool by_rows = way.x == 0;
    const std::size_t runs = (by_rows ? grid.rows : grid.columns) - 2;
    const SoundingRun first{grid.columns + 1, by_rows ? 1 : grid.columns,
                            (by_rows ? grid.columns : grid.rows) - 2};
    const std::size_t between = by_rows ? grid.columns : 1;
    const std::size_t work =
        first.count * (shallows->fields.per_sounding + 1) * (what == Sweep::energy ? 2 : 1);
    stages.push_back({runs, work, [=, this](std::size_t i) {
                        SoundingRun run = first;
                        run.first += (way.x + way.y > 0 ? i : runs - 1 - i) * between;
                        sweep(*shallows, what, run);
                      }});
  }

  /// Spare lanes repeat the last train, without its height.
  const WaveTrain& train_in(std::size_t lane) const { return trains[std::min(lane, trains.size() - 1)]; }

  void list_trains() {
    constexpr double lengths_to_regrow = 300;
    const double spacing = shallows->fields.grid.spacing;
    shallows->trains.resize(shallows->fields.per_sounding);
    const std::size_t bent = shallows->trains.size() * block_size;
    for (std::size_t i = 0; i < bent; ++i) {
      const WaveTrain& train = train_in(i);
      OpenBlock& block = shallows->trains[i / block_size];
      const double turns = spacing / length_of(train);
      const bool is_driven = dot(waves->wind, train.direction) > train.angular_frequency / train.wavenumber;
      block.turns_x[i % block_size] = static_cast<float>(turns * train.direction.x);
      block.turns_y[i % block_size] = static_cast<float>(turns * train.direction.y);
      block.variance[i % block_size] =
          i < trains.size() ? static_cast<float>(square(train.amplitude) / 2) : 0;
      block.regrowth[i % block_size] =
          is_driven ? static_cast<float>(std::min(turns / lengths_to_regrow, 1.0)) : 0;
    }
    for (std::size_t i = bent; i < trains.size(); ++i)
      shallows->short_variance += static_cast<float>(square(trains[i].amplitude) / 2);
  }

  double rung_of(double depth) const {
    return open_rung + std::log(std::max(depth, least) / open) / rung_ratio;
  }

  void add_rung(std::size_t rung) {
    const double depth = open * std::exp((static_cast<double>(rung) - open_rung) * rung_ratio);
    for (std::size_t i = 0; i < shallows->trains.size() * block_size; ++i) {
      if (i % block_size == 0) shallows->ladder.emplace_back();
      const double frequency = train_in(i).angular_frequency;
      const double turns = shallows->fields.grid.spacing / length_of(train_in(i));
      const double here = wavenumber_of(frequency, depth);
      const double outside = wavenumber_of(frequency, open);
      shallows->ladder.back().turns[i % block_size] = static_cast<float>(turns * here / outside);
      shallows->ladder.back().shoaling[i % block_size] = static_cast<float>(
          group_speed(frequency, outside, open) / group_speed(frequency, here, depth) / turns);
    }
  }

  void add_row() {
    Fields& fields = shallows->fields;
    for (std::size_t column = 0; column < fields.grid.columns; ++column) {
      const double depth = std::max(depths[shallows->bed.size()], 0.0);
      // At `deep`, the true depth may be any greater one.
      const auto most = static_cast<float>(depth < deep ? square(highest_by_depth * depth / 4) : 1e9);
      ShoalBlock block;
      block.lag.fill(unreached);
      block.gain.fill(most > 0 ? 1 : 0);
      fields.blocks.insert(fields.blocks.end(), fields.per_sounding, block);
      fields.kept.push_back(most > 0 ? 1 : 0);
      fields.heights.push_back(0);
      shallows->bed.push_back({0, most});
    }
  }

  /// Waves slow by only so much from one sounding to the next, or their crests would pile up at a cliff.
  void ease_steep_shores() {
    constexpr double least_share = 0.4;
    const std::size_t columns = shallows->fields.grid.columns;
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t row = 0; row < depths.size(); row += columns) {
        for (std::size_t i = row; i < row + columns; ++i) {
          const double beside = std::max(i > row ? depths[i - 1] : 0, row > 0 ? depths[i - columns] : 0);
          depths[i] = std::max({depths[i], least_share * beside, least});
        }
      }
      std::ranges::reverse(depths);
    }
  }

  void find_rungs(std::size_t row) {
    const std::size_t columns = shallows->fields.grid.columns;
    for (std::size_t i = row * columns; i < (row + 1) * columns; ++i)
      shallows->bed[i].rung = static_cast<float>(rung_of(depths[i]));
  }

  /// Lets go of all but the fields.
  void finish() {
    if (shallows) shallows = Shallows{std::move(shallows->fields)};
    depths = std::vector<double>();
    normals = std::vector<Vec2>();
    is_ready = true;
  }
};

Shoal::Shoal(std::shared_ptr<const WaveSet> waves) : work_(std::make_unique<Work>()) {
  Work& work = *work_;
  work.waves = std::move(waves);
  work.trains = by_length(work.waves->trains);
  const bool is_flat = std::ranges::all_of(work.trains, [](const WaveTrain& t) { return t.amplitude == 0; });
  if (work.waves->coast.spacing == 0 || is_flat) return;
  work.shallows = Shallows{{grid_for(work.waves->coast, work.trains)}};
  work.deep = gravity * two_pi / square(work.trains.front().angular_frequency);
  work.open = std::min(work.waves->depth, work.deep);
  work.least = std::min(0.1, work.open);
  work.open_rung = std::ceil(std::log(work.open / work.least) / rung_ratio) + 1;
}

Shoal::~Shoal() = default;

Status Shoal::advance(const ReadPlaces& bed, bool finish) {
  constexpr std::size_t soundings_of_a_call = 4096;
  Work& work = *work_;
  if (work.is_ready) return {};
  if (work.shallows && work.depths.size() < work.shallows->fields.grid.size()) {
    Status status = work.sound(bed, finish ? work.shallows->fields.grid.size() : soundings_of_a_call);
    if (!status || !finish) return status;
  }
  for (std::size_t done = 0; !work.stages.empty();) {
    const Work::Stage& stage = work.stages.front();
    if (work.step == stage.steps) {
      work.stages.pop_front();
      work.step = 0;
      continue;
    }
    if (!finish && done > 0 && done + stage.work > work_of_a_call) return {};
    stage.take(work.step++);
    done += stage.work;
  }
  work.finish();
  return {};
}

bool Shoal::is_ready() const {
  return work_->is_ready;
}

const Shoal::Fields* Shoal::fields() const {
  return work_->is_ready && work_->shallows ? &work_->shallows->fields : nullptr;
}

}  // namespace dtc::sea
