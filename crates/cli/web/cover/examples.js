export const EXAMPLES = [
  {
    title: "A school",
    file: "school.csv",
    need: "2",
    text: `name,cost,hired,skills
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
    file: "on-call.csv",
    need: "",
    text: `name,skills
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
    file: "ward.csv",
    need: "2",
    text: `name,cost,skills
Olga,310.50,Triage;Suturing
Pavel,280,Triage;Dialysis
Quinn,295.25,Suturing;Triage
`,
  },
];
