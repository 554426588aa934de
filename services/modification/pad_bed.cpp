#include "services/modification/pad_bed.hpp"

namespace dtc {

double bear(std::span<PadPost> posts, const PadLaw& law, double lower) {
  const double stiffness = law.stiffness();
  double force = 0;
  for (PadPost& post : posts) {
    const double depth = std::min(post.depth + lower, law.deepest);
    const PressureLaw own{law.law.k, law.law.n, post.memory};
    const auto capacity = [&](double sinkage) {
      return std::max(own.pressure(std::max(sinkage, 0.0)), law.crust);
    };
    post.set = std::min<double>(post.mark.set, post.floor);
    post.pressure = std::max(stiffness * (depth - post.set), 0.0);
    post.sinkage = depth - post.pressure * law.give;
    if (post.pressure > 0 && post.set < post.floor) {
      if (double limit = capacity(post.sinkage); limit < post.pressure) {
        if (law.give > 0) {
          const auto excess = [&](double sinkage) {
            return capacity(sinkage) * law.give - (depth - sinkage);
          };
          limit = (depth - solve_increasing(excess, post.sinkage, depth, post.sinkage)) / law.give;
        }
        post.pressure = std::max(limit, stiffness * (depth - post.floor));
        post.sinkage = depth - post.pressure * law.give;
        post.set = std::max(post.set, depth - post.pressure / stiffness);
      }
    }
    force += post.pressure * post.touch.area;
  }
  return force;
}

double rut_resistance(std::span<const PadPost> posts, const PadLaw& law, Vec2 direction, double width) {
  constexpr std::size_t lanes = 8;
  Box2 span = nowhere;
  for (const PadPost& post : posts) {
    if (post.pressure > 0) span = joined(span, {cross(direction, post.touch.at), 0});
  }
  std::array<const PadPost*, lanes> deepest{};
  const double scale = (lanes - 1e-6) / std::max(span.max.x - span.min.x, 1e-6);
  for (const PadPost& post : posts) {
    if (post.pressure <= 0) continue;
    const PadPost*& lane =
        deepest[static_cast<std::size_t>((cross(direction, post.touch.at) - span.min.x) * scale)];
    if (!lane || post.set > lane->set) lane = &post;
  }
  double work = 0;
  double used = 0;
  for (const PadPost* post : deepest) {
    if (!post) continue;
    work += PressureLaw{law.law.k, law.law.n, post->memory}.work(post->set);
    ++used;
  }
  return used > 0 ? width * work / used : 0;
}

}  // namespace dtc
