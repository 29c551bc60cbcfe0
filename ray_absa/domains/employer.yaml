# For employees' reviews of the places where they work.
pay: pay, salary, wages, bonus, raises
benefits: benefits, health insurance, pension, perks, paid leave
management: management, manager, boss, leadership, supervisor
culture: culture, values, atmosphere, diversity, office politics
colleagues: colleagues, coworkers, team, people
balance: work-life balance, hours, overtime, schedule, workload, burnout
career: career growth, promotion, advancement, training, mentoring
work: tasks, projects, role, responsibilities, autonomy
job security: job security, layoffs, restructuring, turnover
workplace: office space, equipment, cafeteria, commute, remote work
hiring: hiring, interview, recruiter, onboarding
