// The scans of sim/engine/scans.hpp, eight members at a time, for processors with AVX2.
#include <bit>
#include <cstddef>

#include "sim/engine/scans.hpp"
#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {
namespace {

// During a scan the cache is empty, and the registers are these.
namespace scanning {
constexpr x86::Gpq unvisited = x86::rsi;  // members of this word
constexpr x86::Gpq kept = x86::rdi;       // likewise
constexpr x86::Gpq word = x86::r8;
constexpr x86::Gpq bit = x86::rcx;                                 // of the first of the eight
constexpr x86::Gpq member = x86::r9;                               // his number
constexpr int centre = 4, low = 5, high = 6, best = 7, point = 8;  // vectors; 0 to 3 are scratch
}  // namespace scanning

// The key of `nearest` has a bit for absence, then the range, then this many for the member.
constexpr int member_bits = 11;
static_assert(longest_length < (1 << (31 - member_bits)) - 1);

[[gnu::flatten]] std::uint64_t walkers(std::uint64_t near, const CallContext& context, Spot centre, float length,
                                       bool outward) noexcept {
  const LoadedProgram& program = *context.program;
  const StateLayout& layout = program.start.layout();
  return members_within_walk(near, part_of<Point>(context.block, layout.points),
                             part_of<RegionId>(context.block, layout.regions), program.ground,
                             located(program.ground, centre), length, outward);
}

}  // namespace

bool Translator::can_scan() const {
  return features_.hasAVX2() && features_.hasBMI() && features_.hasBMI2() &&
         program_->entities.size() < (1 << member_bits);
}

// Wide multiplications slow the clock of some processors, which only large groups make up for.
int Translator::scan_lanes() const { return program_->entities.figures > 32 ? 8 : 4; }

x86::Vec Translator::lanes(int id) const {
  if (scan_lanes() == 8) return x86::ymm(id);
  return x86::xmm(id);
}

x86::Mem Translator::lane_constants(const std::function<std::uint32_t(int)>& value) {
  std::vector<std::uint32_t> values(scan_lanes());
  for (int lane = 0; lane < scan_lanes(); ++lane) values[lane] = value(lane);
  const auto [entry, fresh] = vectors_.try_emplace(std::move(values));
  if (fresh) entry->second = out_.newLabel();
  return x86::ptr(entry->second, 0, 4 * scan_lanes());
}

void Translator::begin_scan(std::int32_t centre) {
  load_point(x86::xmm(scanning::point), centre);
  cache_.spill(at_);
}

void Translator::end_scan() {
  if (scan_lanes() == 8) out_.vzeroupper();
}

// The bound on squares goes to scanning::high, and that on lengths to scanning::low. An unusual reach takes the slow
// path. The cache must be empty.
void Translator::load_reach(Register reach, std::int32_t offset, const asmjit::Label& done) {
  if (reach == rules::zero_register) {
    out_.vmovss(x86::xmm(scanning::low), constant(std::bit_cast<std::uint32_t>(Reach(offset).length), 4));
    out_.vbroadcastss(lanes(scanning::high), constant(std::bit_cast<std::uint32_t>(Reach(offset).square), 4));
    return;
  }
  cache_.read_into(x86::rax, reach);
  out_.add(x86::rax, offset);
  out_.cmp(x86::rax, usual_reaches.size());
  out_.jae(slow_path(done));
  out_.imul(x86::eax, x86::eax, sizeof(Reach));
  out_.add(x86::rax, constant(reinterpret_cast<std::uintptr_t>(usual_reaches.data())));
  out_.vmovss(x86::xmm(scanning::low), x86::dword_ptr(x86::rax, offsetof(Reach, length)));
  out_.vbroadcastss(lanes(scanning::high), x86::dword_ptr(x86::rax, offsetof(Reach, square)));
}

x86::Mem Translator::scanned_word(Register group) const {
  if (groups_are_one_word()) return RegisterCache::in_frame(group);
  return x86::qword_ptr(held::frame, scanning::word, 3, group * 8);
}

void Translator::scan(Register group, const std::function<void(int)>& visit, const std::function<void()>& end_word) {
  using namespace scanning;
  const asmjit::Label next_word = out_.newLabel();
  const asmjit::Label next_eight = out_.newLabel();
  const asmjit::Label word_done = out_.newLabel();
  out_.xor_(scanning::word.r32(), scanning::word.r32());
  out_.bind(next_word);
  out_.mov(unvisited, scanned_word(group));
  out_.xor_(kept.r32(), kept.r32());
  out_.test(unvisited, unvisited);
  out_.jz(word_done);
  out_.bind(next_eight);
  out_.tzcnt(bit, unvisited);
  if (groups_are_one_word()) {
    out_.mov(member, bit);
  } else {
    out_.imul(member, scanning::word, 64);
    out_.add(member, bit);
  }
  for (int first = 0; first < 8; first += scan_lanes()) visit(first);
  out_.mov(x86::eax, 0xff);
  out_.shlx(x86::rax, x86::rax, bit);
  out_.andn(unvisited, x86::rax, unvisited);
  out_.jnz(next_eight);
  if (end_word) end_word();
  out_.bind(word_done);
  if (groups_are_one_word()) return;
  out_.add(scanning::word, 1);
  out_.cmp(scanning::word, program_->group_words);
  out_.jb(next_word);
}

// The test leaves vector 0 all ones for those to keep. Unless `end_word` is given, the group keeps them.
void Translator::filter(Register group, const std::function<void(int)>& test, const std::function<void()>& end_word) {
  const auto visit = [&](int first) {
    test(first);
    out_.vmovmskps(x86::eax, lanes(0));
    if (first > 0) out_.shl(x86::eax, first);
    out_.shlx(x86::rax, x86::rax, scanning::bit);
    out_.and_(x86::rax, scanning::unvisited);
    out_.or_(scanning::kept, x86::rax);
  };
  const auto keep = [&] { out_.mov(scanned_word(group), scanning::kept); };
  scan(group, visit, end_word ? end_word : keep);
}

// Into vector 0.
void Translator::square_ranges(int first_lane) {
  for (const int half : {0, 1}) {
    const std::size_t points = program_->start.layout().points + (first_lane + half * scan_lanes() / 2) * sizeof(Point);
    out_.vsubps(lanes(half), lanes(scanning::centre),
                x86::ptr(held::block, scanning::member, 3, static_cast<int>(points)));
    out_.vmulps(lanes(half), lanes(half), lanes(half));
  }
  out_.vshufps(lanes(2), lanes(0), lanes(1), x86::shuffleImm(2, 0, 2, 0));
  out_.vshufps(lanes(0), lanes(0), lanes(1), x86::shuffleImm(3, 1, 3, 1));
  out_.vaddps(lanes(0), lanes(0), lanes(2));
  if (scan_lanes() == 8) out_.vpermpd(x86::ymm0, x86::ymm0, x86::shuffleImm(3, 1, 2, 0));
}

bool Translator::write(op::keep_where o) {
  if (!can_scan()) return false;
  cache_.spill(at_);
  out_.vpbroadcastd(lanes(scanning::low), constant(static_cast<std::uint32_t>(o.low), 4));
  out_.vpbroadcastd(lanes(scanning::high), constant(static_cast<std::uint32_t>(o.high), 4));
  filter(o.group, [&](int first) {
    const int values = static_cast<int>(StateLayout::memory) + (o.word + first) * 4;
    out_.vmovups(lanes(1), x86::ptr(held::block, scanning::member, 2, values));
    out_.vpminsd(lanes(0), lanes(1), lanes(scanning::high));
    out_.vpmaxsd(lanes(0), lanes(0), lanes(scanning::low));
    out_.vpcmpeqd(lanes(0), lanes(0), lanes(1));
  });
  end_scan();
  return true;
}

bool Translator::write(op::keep_within o) {
  if (!can_scan()) return false;
  const asmjit::Label done = out_.newLabel();
  begin_scan(o.centre);
  load_reach(o.reach, o.offset, done);
  out_.vpbroadcastq(lanes(scanning::centre), x86::xmm(scanning::point));
  filter(o.group, [&](int first) {
    square_ranges(first);
    out_.vcmpps(lanes(0), lanes(0), lanes(scanning::high), x86::VCmpImm::kLT_OQ);
  });
  end_scan();
  out_.bind(done);
  return true;
}

bool Translator::write(op::keep_by_walk o) {
  if (!can_scan() || !groups_are_one_word()) return false;
  const asmjit::Label done = out_.newLabel();
  const asmjit::Label measured = out_.newLabel();
  const x86::Mem group = RegisterCache::in_frame(o.group);
  begin_scan(o.centre);
  load_reach(o.reach, o.offset, done);
  out_.vpbroadcastq(lanes(scanning::centre), x86::xmm(scanning::point));
  const auto in_range = [&](int first) {
    square_ranges(first);
    out_.vcmpps(lanes(0), lanes(0), lanes(scanning::high), x86::VCmpImm::kLT_OQ);
  };
  filter(o.group, in_range, [] {});
  end_scan();
  out_.mov(x86::rax, scanning::kept);
  out_.test(x86::rax, x86::rax);
  out_.jz(measured);
  if (rules::is_figure_place(o.centre)) {
    cache_.read_into(x86::rdx, rules::place_register(o.centre));
    out_.mov(x86::edx, x86::dword_ptr(held::block, x86::rdx, 2, static_cast<int>(program_->start.layout().regions)));
  } else {
    out_.mov(x86::edx, unlocated);
  }
  out_.mov(x86::rsi, held::context);
  out_.vmovaps(x86::xmm0, x86::xmm(scanning::point));
  out_.vmovaps(x86::xmm1, x86::xmm(scanning::low));
  out_.mov(x86::ecx, o.outward);
  write_call(out_, constant(entry_of<walkers>()));
  out_.bind(measured);
  o.beyond != 0 ? out_.xor_(group, x86::rax) : out_.mov(group, x86::rax);
  out_.bind(done);
  return true;
}

bool Translator::write(op::nearest o) {
  if (!can_scan()) return false;
  const auto all = [&](auto value) {
    return lane_constants([&](int /*lane*/) { return std::bit_cast<std::uint32_t>(value); });
  };
  const x86::Vec best = lanes(scanning::best);
  begin_scan(o.centre);
  out_.vpbroadcastq(lanes(scanning::centre), x86::xmm(scanning::point));
  out_.vpcmpeqd(best, best, best);
  const auto visit = [&](int first) {
    if (first == 0) {
      out_.shrx(x86::rax, scanning::unvisited, scanning::bit);
      out_.vmovd(x86::xmm(scanning::low), x86::eax);
      out_.vpbroadcastd(lanes(scanning::low), x86::xmm(scanning::low));
      out_.vmovd(x86::xmm(scanning::high), scanning::member.r32());
      out_.vpbroadcastd(lanes(scanning::high), x86::xmm(scanning::high));
    }
    square_ranges(first);
    out_.vsqrtps(lanes(0), lanes(0));
    out_.vpsllvd(lanes(1), lanes(scanning::low), lane_constants([&](int lane) { return 31 - first - lane; }));
    out_.vpandn(lanes(1), lanes(1), all(INT32_MIN));
    out_.vpaddd(lanes(2), lanes(scanning::high), lane_constants([&](int lane) { return first + lane; }));
    out_.vpor(lanes(1), lanes(1), lanes(2));
    out_.vminps(lanes(0), lanes(0), all(longest_length));
    out_.vaddps(lanes(0), lanes(0), all(half_up));
    out_.vcvttps2dq(lanes(0), lanes(0));
    out_.vpslld(lanes(0), lanes(0), member_bits);
    out_.vpor(lanes(0), lanes(0), lanes(1));
    out_.vpminud(best, best, lanes(0));
  };
  scan(o.group, visit, {});
  const x86::Xmm least = x86::xmm(scanning::best);
  if (scan_lanes() == 8) {
    out_.vextracti128(x86::xmm0, x86::ymm(scanning::best), 1);
    out_.vpminud(least, least, x86::xmm0);
  }
  for (const std::uint32_t swap : {x86::shuffleImm(1, 0, 3, 2), x86::shuffleImm(2, 3, 0, 1)}) {
    out_.vpshufd(x86::xmm0, least, swap);
    out_.vpminud(least, least, x86::xmm0);
  }
  out_.vmovd(x86::eax, least);
  end_scan();
  out_.test(x86::eax, x86::eax);
  out_.cmovs(x86::eax, constant(program_->entities.nobody(), 4));
  out_.and_(x86::eax, (1 << member_bits) - 1);
  give(o.result, x86::rax);
  return true;
}

}  // namespace sandtable::sim
