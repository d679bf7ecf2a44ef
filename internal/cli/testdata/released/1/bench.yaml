name: released
quests: [Well.qmm]
agents: [random, solver]
seeds: 2
date: 2026-01-01
