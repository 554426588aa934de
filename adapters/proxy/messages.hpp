#pragma once

// What a host and its server say to each other. Every request gets one reply, in order. Before that, the
// server may send news, and ask questions, each of which gets one answer.

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

#include "services/distribution/records.hpp"
#include "services/modification/excavation.hpp"

namespace dtc::proxy {

/// Rises only with a change that the other side could not skip.
inline constexpr std::uint32_t protocol_version = 3;

inline constexpr std::size_t max_request_size = std::size_t{64} << 20U;
inline constexpr std::size_t max_reply_size = std::size_t{512} << 20U;
/// Of each of the lists that fill a request.
inline constexpr std::size_t max_part_size = std::size_t{12} << 20U;
inline constexpr std::size_t max_host_modifiers = 50'000;
inline constexpr std::size_t max_host_views = 32;
inline constexpr std::size_t max_host_snapshots = 256;
// A view of snow covers its whole region, so these divide what could pass the size of a message.
inline constexpr std::size_t places_per_ask_snow = 65'536;
inline constexpr std::size_t nodes_per_offer = std::size_t{1} << 20U;

using Bytes = std::vector<std::byte>;

/// All posts of a part of a tile, with their stamps, in the code of proto/patch.proto.
struct CodedTile {
  TileIndex index;
  Bytes code;
};

/// Changed ground, and records.
struct News {
  std::uint64_t epoch = 0;
  std::vector<CodedTile> tiles;
  std::vector<StampedRecord> records;
};

// Questions: each has the host run a command.

struct AskHeights {
  std::vector<Vec2> at;
};
struct AskTriangles {
  Box2 area;
};
struct AskProfiles {
  std::vector<Vec2> at;
};
struct AskConditions {
  std::vector<Vec2> at;
};
struct AskCrater {
  Explosion explosion;
  SoilId soil = 0;
  Crater crater;
};
struct AskReports {
  std::vector<RutReport> reports;
};
struct OwnedEntry {
  EntryKey key;
  Bytes data;
};
struct AskSave {
  double time = 0;
  std::uint64_t epoch = 0;
  std::vector<OwnedEntry> entries;
  bool last = true;
};
struct AskLoad {
  EntryKey key;
};
struct AskViewTriangles {
  Box2 area;
};
struct OfferDelta {
  std::vector<TriangleId> deleted;
  std::vector<MeshTriangle> added;
  std::vector<MeshTriangle> modified;
  Box3 bounds;
  double error = 0;
};
struct OwnedRectangle {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::vector<HeightNode> nodes;
};
struct OfferHeights {
  std::vector<OwnedRectangle> rectangles;
};
struct OwnedMesh {
  CellIndex cell;
  std::vector<Vertex> vertices;
  std::vector<IndexedTriangle> triangles;
  Box3 bounds;
  bool whole = true;
  bool restored = false;
};
struct OfferMeshes {
  std::vector<OwnedMesh> meshes;
};
/// Only in winter, since they shape the snow.
struct AskFeatures {
  Box2 area;
};
struct AskSnow {
  std::vector<Vec2> at;
  std::vector<SnowLayer> layers;  ///< The rules' own, one for each place.
};

using Question =
    std::variant<AskHeights, AskTriangles, AskProfiles, AskConditions, AskCrater, AskReports, AskSave,
                 AskLoad, AskViewTriangles, OfferDelta, OfferHeights, OfferMeshes, AskFeatures, AskSnow>;

struct Answer {
  Status status;
  std::variant<std::monostate, std::vector<double>, std::vector<Triangle>, std::vector<SoilProfile>,
               std::vector<Condition>, Crater, std::vector<RutReport>, Bytes, std::vector<Feature>,
               std::vector<SnowLayer>>
      value;
};

/// What a forecast is about. A new supply command makes only some of them stale.
enum class Topic : std::uint8_t { shape, conditions, features, snow };

/// The answer to a question about the undisturbed world that the server may yet ask.
struct Forecast {
  std::uint64_t question = 0;  ///< Its `hash_of`.
  std::string answer;          ///< Encoded.
  Topic topic = Topic::shape;
};

// Changes, which travel with the next request. The host numbers its things, and the server has no other name
// for them.

/// A command, by its place in `CoreCommand` or `ViewCommand`.
struct Registered {
  std::uint32_t kind = 0;
  bool present = false;
};
struct AddModifier {
  ModifierId id;
  std::variant<Wheel, Track, Foot, MeshShape, Blade, Bucket> shape;
  Coupling coupling = Coupling::by_pose;
};
struct RemoveModifier {
  ModifierId id;
};
struct Job {
  std::uint64_t ticket = 0;
  std::variant<Explosion, Earthwork> order;
  std::optional<Progress> progress;
};
struct Loosen {
  std::vector<TileIndex> tiles;
};
struct Received {
  Bytes message;
  bool polled = false;  ///< From the `Receive` command, so that the host has not heard what is wrong with it.
};
struct RemoveSnapshot {
  SnapshotId id;
};
/// The host's views may show snow that this server has never had.
struct RedrawSnow {};

using Change = std::variant<Registered, AddModifier, RemoveModifier, Job, Loosen, Interest, Received,
                            RemoveSnapshot, StampedRecord, RedrawSnow>;

struct RemoveView {};
struct Paged {
  Page page;
  bool resident = false;
};

/// It goes by whichever stream is first. `Box2` is the region, and `Vec3` the eye.
struct ViewChange {
  std::uint64_t number = 0;
  ViewId view;
  std::variant<ViewSettings, RemoveView, Registered, Box2, Budgets, Vec3, Paged> what;
};

// Calls.

struct NoCall {};
/// Starts the news, with all that there is.
struct Join {};
struct Frame {
  double step = 0;
  Status modifiers;  ///< Unless this is a success, they are left out.
  std::vector<ModifierPose> poses;
  std::vector<PostBox> predicted;  ///< Parts of tiles that the host has written, and wants the truth of.
};
struct Flush {};
struct Reset {
  std::optional<Box2> area;
};
struct SaveNow {};
struct LoadEntry {
  Bytes entry;
  Loading how = Loading::resume;
};
struct TakeSnapshot {
  SnapshotId id;
};
struct RestoreSnapshot {
  SnapshotId id;
};
struct PickUpView {
  ViewId view;
  double cut_off = infinity;  ///< s, so that the host does not take a long one for a stall.
};

/// `News` is the host's replica, for a server that may lack it. `PickUpView` is for a view's stream.
using Call = std::variant<NoCall, News, Join, Frame, Flush, Reset, SaveNow, LoadEntry, TakeSnapshot,
                          RestoreSnapshot, PickUpView>;

struct Request {
  Call call;
  std::vector<Change> changes;
  std::vector<ViewChange> view_changes;
  std::vector<Forecast> forecasts;
  Status clock_status;
  double clock = 0;
};

/// Opens a stream, and gets a reply.
struct Hello {
  std::uint32_t version = protocol_version;
  std::uint64_t key = 0;             ///< The host's secret, which names it for life.
  std::optional<Settings> settings;  ///< None on a view's stream.
  bool pipelined = false;
};

using ToServer = std::variant<Hello, Request, Answer>;

// Replies.

struct Tickets {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};
struct Begun {
  std::uint64_t ticket = 0;
  Progress progress;
};
/// What has become of the host's jobs.
struct Standing {
  std::uint64_t taken = 0;          ///< The last ticket that has arrived.
  std::vector<Tickets> unfinished;  ///< In ascending order.
  std::vector<Begun> begun;
};

struct Logged {
  Severity severity = Severity::note;
  std::string text;
};
struct Flags {
  ViewId view;
  std::vector<CellIndex> cells;
};
struct Sent {
  Bytes message;
  Address address;
};

struct Reply {
  Status status;
  News news;
  std::vector<Reaction> reactions;  ///< In the order of the poses.
  Standing standing;                ///< To a `Hello`: how the host's last stream left it.
  Statistics statistics;
  std::vector<Logged> log;
  std::vector<Flags> flags;
  std::vector<Sent> sent;
  std::vector<Peer> peers;
  std::vector<Question> wanted;  ///< To be answered by forecasts.
  PickUp picked_up;
  bool snow_changed = false;
};

using ToHost = std::variant<Reply, News, Question>;

// These alone know the code.

std::string encode(const ToServer& message);
std::string encode(const ToHost& message);
std::string encode(const Answer& answer);
std::size_t size_of(const Change& change);
bool decode(std::string_view bytes, ToServer& message);
bool decode(std::string_view bytes, ToHost& message);
bool decode(std::string_view bytes, Answer& answer);
std::uint64_t hash_of(const Question& question);

Topic topic_of(const Question& question);

/// The place of a type in a variant.
template <class T, class Variant>
std::uint32_t kind_of() {
  return static_cast<std::uint32_t>(Variant(std::in_place_type<T>).index());
}

/// The topic of a core's command, if it is one whose answers are forecast.
std::optional<Topic> topic_of(const Registered& command);

template <class Tag>
std::uint64_t number_of(Id<Tag> id) {
  return std::uint64_t{id.index} << 32U | id.generation;
}

}  // namespace dtc::proxy
