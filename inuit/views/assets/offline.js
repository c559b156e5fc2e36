"use strict";
// Starts a lesson from the data inside its own file.

new Lesson(JSON.parse(byId("lesson").textContent));
