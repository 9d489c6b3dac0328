export const EXAMPLES = [
  {
    title: "A school",
    alternatives: "3",
    need: "2",
    table: `name,cost,hired,skills
Ana,31000,yes,Maths;Physics
Bo,24000,,Maths;Music
Chen,36000,,Physics;Biology;History
Dara,22000,,History;French
Emil,19000,,French;Music
Farah,33000,,Maths;Biology;French
Gus,17000,,Biology
Hana,28000,,Physics;History;Music
`,
  },
  {
    title: "Who is on call",
    alternatives: "3",
    table: `name,skills
Ines,Network;Backups
Jonas,Billing;Search;Login
Kira,Backups;Login;Mail
Luis,Network;Search;Mail
Mei,Billing;Backups
Noor,Search;Mail
`,
  },
  {
    title: "Too few people",
    alternatives: "3",
    need: "2",
    table: `name,cost,skills
Olga,310.50,Triage;Suturing
Pavel,280,Triage;Dialysis
Quinn,295.25,Suturing;Triage
`,
  },
  {
    title: "A budget",
    budget: "120000",
    max_skills: "2",
    "rule/0/kind": "at_most",
    "rule/0/count": "1",
    "rule/0/group": "Team",
    table: `name,cost,Team,Grade,skills
Rosa,52000,Ward,Senior,Triage;Wounds;Children
Sam,38000,Ward,Junior,Triage;Blood
Tariq,41000,Ward,Junior,Children;Vaccines
Uma,36000,Lab,Junior,Blood;X-ray
Vera,57000,Lab,Senior,Blood;Vaccines;X-ray
Wen,33000,Desk,Junior,Triage;Billing
Yusuf,47000,Desk,Senior,Wounds;Vaccines;Billing
`,
  },
  {
    title: "Fire stations",
    within: "3.5",
    table: `name,cost,x,y
Mill Lane,40,2,2
Old Town,55,5,4
Docks,35,8,1
Heath,30,2,7
Ring Road,45,8,6
`,
    points: `name,x,y
School,1,4
Market,4,3
Hospital,6,6
Ferry,9,2
Farm,3,8
Stadium,7,3
`,
  },
];
