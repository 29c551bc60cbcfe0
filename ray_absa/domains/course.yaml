# For reviews of courses, classes and online training.
general: course, class, overall experience, recommend
quality: content, material, lectures, videos, topics, examples, structure
instructor: instructor, teacher, professor, teaching style, explanations
assignments: assignments, homework, quizzes, exams, projects, grading
difficulty: difficulty, easy, hard, pace, workload, prerequisites
price: price, cost, fee, money, subscription
