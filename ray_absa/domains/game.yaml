# For reviews of video games.
gameplay: gameplay, mechanics, combat, puzzles, level design
story: story, plot, characters, dialogue, ending
graphics: graphics, visuals, art style, animations, textures
sound: sound, music, soundtrack, voice acting
controls: controls, controller, camera, key bindings, menus
performance: performance, frame rate, optimization, stuttering, loading times
bugs: bugs, crashes, glitches, corrupted save
difficulty: difficulty, challenge, hard, easy, learning curve
content: content, length, replay value, side quests, endgame
multiplayer: multiplayer, co-op, matchmaking, servers, cheaters
price: price, cost, money, microtransactions, loot boxes
developers: developers, updates, patches, support, roadmap
