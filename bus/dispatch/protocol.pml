/*
 * The ticket, merge, sleep and stop protocol of bus/lane/ and bus/dispatch/, under sequential consistency.
 * tests/model/ checks it with Spin, and checks that it fails with each WITHOUT_ step taken out.
 *
 * - Order: an event is delivered after every event whose post had returned before its own began, except that
 *   input may overtake normal events.
 * - Input first: at most one normal event begins between the return of an input's post and its delivery.
 * - No lost event: what was accepted has been delivered, once, when the consumer ends or a flush returns.
 * - No lost wake-up: no run ends with the consumer asleep and an event in a lane.
 * - One stop: no post is accepted if another had given Closed before it began.
 *
 * Of the PRODUCERS, the first makes POSTS posts and the others one. The last INPUTS of them have input lanes.
 * FLUSH and STOP add a thread that makes that call. Budgets are left out, and a doze is a nap.
 */

#define NONE 255
#define NORMAL 0
#define INPUT 1
#define CLASS_OF(producer) ((producer) >= PRODUCERS - INPUTS -> INPUT : NORMAL)
#define MINE CLASS_OF(_pid)
#define NORMAL_PRODUCERS ((1 << (PRODUCERS - INPUTS)) - 1)
#define EVENT_BIT (1 << (_pid == 0 -> count : POSTS + _pid - 1))
#define INPUT_BITS (INPUTS == PRODUCERS -> 255 : (255 << (POSTS + PRODUCERS - INPUTS - 1)) & 255)

/* A Gate for each class. */
byte nextTicket[2];
bool asleep[2];
bool closed[2];
byte voided[2];

/* Sleep numbers are only compared with the current one, so a bit for each producer stands for its _lastSleepRung. */
byte hasRungThisSleep;

/* Doorbell, FlushBarrier */
bool rung;
bool flushRequested;
bool flushServed;

/* A lane holds a ticket, the event's bit, and the bits of the events that must be delivered before it. */
chan lanes[PRODUCERS] = [POSTS] of { byte, byte, byte };

/* What the checks need to know. */
byte accepted;
byte returned;
byte delivered;
byte passedOver;
bool hasGivenClosed;
bool ended;

/* LaneWriter::send */
active [PRODUCERS] proctype producer() {
  byte count, ticket, before;
  bool sawAsleep, sawClosed, mustRing;
  do
  :: count < (_pid == 0 -> POSTS : 1) && !sawClosed ->
    atomic {
      before = (MINE == INPUT -> returned & INPUT_BITS : returned);
      ticket = nextTicket[MINE]; nextTicket[MINE]++;
      sawAsleep = asleep[MINE]; sawClosed = closed[MINE];
      if :: !sawClosed -> assert(!hasGivenClosed); accepted = accepted | EVENT_BIT :: else fi
    }
    if
    :: !sawClosed -> lanes[_pid] ! ticket, EVENT_BIT, before
    :: else -> voided[MINE]++
    fi;
    if
    :: sawAsleep ->
      atomic { mustRing = (hasRungThisSleep & 1 << _pid) == 0; hasRungThisSleep = hasRungThisSleep | 1 << _pid }
#ifndef WITHOUT_RING
      atomic { rung = rung || mustRing; mustRing = false }
#endif
    :: else
    fi;
    atomic {
      if
      :: !sawClosed -> returned = returned | EVENT_BIT
      :: else ->
#ifndef WITHOUT_CLOSING_BOTH
        closed[INPUT] = true;  /* LaneWriter::refuse. The other gate was closed first. */
#endif
        hasGivenClosed = true
      fi;
      count++; ticket = 0; before = 0; sawAsleep = false
    }
  :: else -> break
  od
}

/* The consumer's own state: a Merger for each class, and Consumer. */
byte mark[2], finished[2], frontier[2], knownVoided[2], lowest[2];
byte busy[2] = NONE;
bool sawClosed_[2];
byte heads[PRODUCERS] = NONE;
byte lane, seen, headTicket, bit_, before_;
bool sawFlush, progressed, normalProgressed, hasNews;

#define IS_FINISHED(class) (finished[class] == mark[class])

inline readMark(class) {
  seen = voided[class];
  d_step {
    mark[class] = nextTicket[class]; sawClosed_[class] = closed[class];
    progressed = progressed || seen != knownVoided[class];
    frontier[class] = (seen != knownVoided[class] -> mark[class] : frontier[class]);
    finished[class] = finished[class] + seen - knownVoided[class]; knownVoided[class] = seen; seen = 0
  }
}

inline look(class, which) {
  atomic {
    if
    :: nempty(lanes[which]) -> lanes[which] ? <headTicket, _, _>
    :: empty(lanes[which]) -> headTicket = NONE
    fi;
#ifndef WITHOUT_MARK
    if :: headTicket >= mark[class] -> headTicket = NONE :: else fi
#endif
  }
}

inline deliver(class, which) {
  d_step {
    lanes[which] ? headTicket, bit_, before_;
    assert((delivered & before_) == before_);
    assert((delivered & bit_) == 0);
    if
    :: class == NORMAL ->
      assert((passedOver & ~delivered) == 0);
      passedOver = returned & INPUT_BITS & ~delivered; normalProgressed = true
    :: else
    fi;
    delivered = delivered | bit_;
    finished[class]++;
    frontier[class] = (headTicket >= frontier[class] -> headTicket + 1 : frontier[class]);
    busy[class] = which; progressed = true;
    headTicket = 0; bit_ = 0; before_ = 0
  }
}

inline findHeads(class) {
  for (lane : 0 .. PRODUCERS - 1) {
    atomic {
      if :: CLASS_OF(lane) == class -> look(class, lane); heads[lane] = headTicket; headTicket = 0 :: else fi
    }
  }
}

inline findLowest(class) {
  d_step {
    lowest[class] = NONE; seen = NONE;
    for (lane : 0 .. PRODUCERS - 1) {
      if :: CLASS_OF(lane) == class && heads[lane] < seen -> lowest[class] = lane; seen = heads[lane] :: else fi
    }
    lane = 0; seen = 0
  }
}

#ifdef WITHOUT_GAP_CHECK
#define HAS_NO_GAP(class) true
#else
#define HAS_NO_GAP(class) (finished[class] == frontier[class])
#endif

/* Macros, since the normal lanes' pass holds a pass over the input lanes, and an inline cannot nest in itself. */
#define DRAIN_BUSY_LANE(class, beforeEach) \
  if \
  :: !IS_FINISHED(class) && busy[class] != NONE && HAS_NO_GAP(class) -> \
    do \
    :: look(class, busy[class]); \
      if \
      :: headTicket == frontier[class] -> headTicket = 0; beforeEach; deliver(class, busy[class]) \
      :: else -> headTicket = 0; break \
      fi \
    od \
  :: else \
  fi

#define DRAIN_ALL_LANES(class, beforeEach) \
  findHeads(class); \
  do \
  :: findLowest(class); \
    if \
    :: lowest[class] == NONE -> break \
    :: else -> \
      beforeEach; deliver(class, lowest[class]); \
      atomic { look(class, lowest[class]); heads[lowest[class]] = headTicket; headTicket = 0 } \
    fi \
  od

inline drainInput() {
  DRAIN_BUSY_LANE(INPUT, skip);
  if :: IS_FINISHED(INPUT) :: else -> DRAIN_ALL_LANES(INPUT, skip) fi
}

inline makeWayForInput() {
#ifdef WITHOUT_MAKING_WAY
  skip
#else
  if :: nextTicket[INPUT] != finished[INPUT] -> readMark(INPUT); drainInput() :: else fi
#endif
}

active proctype consumer() {
  do
  :: /* Consumer::round */
#ifndef WITHOUT_FLUSH_FIRST
    sawFlush = flushRequested;
#endif
    readMark(NORMAL);
    readMark(INPUT);
#ifdef WITHOUT_FLUSH_FIRST
    sawFlush = flushRequested;
#endif
    drainInput();
    DRAIN_BUSY_LANE(NORMAL, makeWayForInput());
    if
    :: IS_FINISHED(NORMAL)
    :: !IS_FINISHED(NORMAL) && normalProgressed && !(sawFlush && !flushServed)  /* The rest may wait. */
    :: !IS_FINISHED(NORMAL) -> DRAIN_ALL_LANES(NORMAL, makeWayForInput())
    fi;
    if
#ifdef WITHOUT_DRAIN_AT_STOP
    :: sawClosed_[NORMAL] && sawClosed_[INPUT] -> break
#else
    :: sawClosed_[NORMAL] && sawClosed_[INPUT] && IS_FINISHED(NORMAL) && IS_FINISHED(INPUT) -> break
#endif
    :: else
    fi;
    d_step { flushServed = flushServed || sawFlush; sawFlush = false; normalProgressed = false }

    /* Consumer::sleep */
    if
    :: d_step { progressed -> progressed = false; mark[NORMAL] = 0; mark[INPUT] = 0 }
    :: else ->
#ifndef WITHOUT_SLEEP_NUMBER
      hasRungThisSleep = hasRungThisSleep & NORMAL_PRODUCERS;
#endif
      atomic {
#ifndef WITHOUT_INPUT_ASLEEP
        asleep[INPUT] = true;
#endif
        hasNews = nextTicket[INPUT] != mark[INPUT]
      }
#ifndef WITHOUT_SLEEP_NUMBER
      hasRungThisSleep = hasRungThisSleep & ~NORMAL_PRODUCERS;
#endif
      atomic {
        asleep[NORMAL] = true; hasNews = hasNews || nextTicket[NORMAL] != mark[NORMAL];
#ifdef WITHOUT_SECOND_LOOK
        hasNews = false
#endif
      }
      if
      :: !hasNews && IS_FINISHED(NORMAL) && IS_FINISHED(INPUT) ->
end_asleep: rung
#ifdef WITHOUT_NAP
      :: !hasNews && !(IS_FINISHED(NORMAL) && IS_FINISHED(INPUT)) ->
end_napless: rung
#endif
      :: else  /* New tickets; or a post in flight, and a nap that ends by itself. */
      fi;
      d_step { asleep[INPUT] = false; hasNews = false; mark[NORMAL] = 0; mark[INPUT] = 0 }
      asleep[NORMAL] = false;
      rung = false
    fi
  od;
  atomic { assert(delivered == accepted); ended = true; flushServed = true }
}

#ifdef FLUSH
active proctype flusher() {
  byte before;
  atomic { before = returned; flushRequested = true }
#ifndef WITHOUT_FLUSH_RING
  rung = true;
#endif
  flushServed;
  assert((delivered & before) == before)
}
#endif

#ifdef STOP
active proctype stopper() {
  closed[NORMAL] = true;
  closed[INPUT] = true;
#ifndef WITHOUT_STOP_RING
  rung = true;
#endif
  ended
}
#endif

/* Runs once nothing else can. */
active proctype inspector() {
  timeout;
  assert(delivered == accepted)
}
