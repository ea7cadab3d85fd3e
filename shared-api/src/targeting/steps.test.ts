import { describeSteps } from './steps';

test('a plan is told in UTC, to the second at most', () => {
  const steps = [
    { at: '2030-01-31T10:00:00.400+01:00', change: { enabled: true, percentage: 5 } },
    { at: '2030-01-31T09:00:30.903Z', change: { percentage: 50 } },
  ];
  expect(describeSteps(steps)).toBe(
    'switch on and set the audience to 5% at 2030-01-31 09:00 UTC; set the audience to 50% at 2030-01-31 09:00:30 UTC',
  );
});
